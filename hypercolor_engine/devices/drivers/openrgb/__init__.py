"""The devices of an OpenRGB server, through its SDK."""
