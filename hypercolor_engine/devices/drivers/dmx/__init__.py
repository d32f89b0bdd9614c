"""DMX universes over UDP: E1.31 and Art-Net."""
