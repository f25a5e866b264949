"""The `debrief` activity: discussion pages that are filled in from the workshop's own results."""
