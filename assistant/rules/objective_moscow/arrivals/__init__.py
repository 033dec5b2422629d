"""15.0 and 18.2: how units come into the game."""
