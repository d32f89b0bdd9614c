"""Audio: the sources, the analysis, and the input that runs one through the other on demand."""
