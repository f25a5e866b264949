"""One package for each feature of the game. `registry.py` lists them."""
