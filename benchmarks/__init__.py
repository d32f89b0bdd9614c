"""Benchmarks that watch real processes from outside. Run them with `scripts/benchmark`."""
