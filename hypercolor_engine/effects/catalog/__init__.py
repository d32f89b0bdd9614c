"""The LED effects. Each module holds one function with the module's name, which is its ID."""
