"""The lesson's steps, and the transitions between activities."""
