"""The data folder: its lock, its token and the versioned state file."""
