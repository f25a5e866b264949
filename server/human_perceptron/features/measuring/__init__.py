"""The `collect` activity: teams measure furniture, and turn the measurements into cards."""
