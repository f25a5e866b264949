"""Soak tests, which are too long for the test suite: `python -m tests.soak --help`."""
