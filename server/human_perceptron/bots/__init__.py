"""Bot players and a bot host. They depend only on the protocol and the maths, never on game state."""
