"""The sensors of the engine's own machine. Each module reads one kind."""
