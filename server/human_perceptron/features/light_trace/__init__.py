"""The `chronocyclegraph` activity: players record their pointer while they work, and may show the trace."""
