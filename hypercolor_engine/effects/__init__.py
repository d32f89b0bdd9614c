"""The kit for writing effects, and the catalog: one file for each effect and face."""
