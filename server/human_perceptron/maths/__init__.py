"""The perceptron and its geometry, in exact arithmetic. This package has no game state and does no I/O."""
