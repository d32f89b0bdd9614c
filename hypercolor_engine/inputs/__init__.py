"""What the engine listens to: audio and the host's sensors."""
