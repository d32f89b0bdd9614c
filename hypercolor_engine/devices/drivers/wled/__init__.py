"""WLED: its JSON API, what its settings do to live data, and the driver."""
