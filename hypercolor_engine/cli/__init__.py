"""The `hypercolor` command."""
