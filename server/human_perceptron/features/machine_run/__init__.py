"""The `introduce` and `conclude` activities: playback of a run that the computer trained."""
