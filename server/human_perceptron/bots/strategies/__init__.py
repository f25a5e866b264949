"""The player bot's strategy for each activity."""
