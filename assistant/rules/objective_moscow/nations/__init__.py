"""16.0 and 18.4: who is on which side, and who holds what."""
