"""The ranking of teams across runs and matches."""
