"""The cards that the next run will train on, its start line and its plan."""
