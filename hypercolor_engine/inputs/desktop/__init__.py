"""The screen, the keyboard and the mouse of the engine's own machine."""
