"""The `predict` activity: players guess how the trained line will classify new objects."""
