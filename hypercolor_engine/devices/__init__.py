"""Reaching devices: the drivers, their transports, and the life cycle that they share."""
