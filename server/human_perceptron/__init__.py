"""The Human Perceptron server: a workshop in which teams run the 1958 perceptron by hand."""
