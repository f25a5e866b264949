"""The `inquiry` activity: players guess which exercise a run had, and are then shown its effect."""
