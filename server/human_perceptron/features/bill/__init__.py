"""The `bill` activity: the operations and time that the runs cost people, and cost the computer."""
