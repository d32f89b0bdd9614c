"""Decodes pictures, videos and streams for the layers that show them."""
