"""Error-injection exercises: the host previews one, and arms it for a run."""
