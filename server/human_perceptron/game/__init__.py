"""The game's core: the `Workshop` state, the event union and the engine. It does no I/O."""
