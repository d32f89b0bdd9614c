"""The clips of the tempo benchmark, and the rival that it is scored beside."""
