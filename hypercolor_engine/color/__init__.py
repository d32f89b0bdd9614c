"""Colour text, colour spaces and palettes.

Every colour is gamma-encoded sRGB with channels from 0 to 1, unless its name says otherwise.
"""
