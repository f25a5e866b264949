"""Teams, seats, arrivals, the host's settings, pauses and chat."""
