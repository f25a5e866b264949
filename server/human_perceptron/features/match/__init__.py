"""The `match` activity: each team chooses a bag and trains a line, and all take one hidden test."""
