"""What the engine knows, as immutable data and pure functions. Nothing here does I/O."""
