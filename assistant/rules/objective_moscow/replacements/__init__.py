"""15.1, 20.3, 22.5 Bringing eliminated units back."""
