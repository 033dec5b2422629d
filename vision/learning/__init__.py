"""Learning the faces of counters from pictures of a game."""
