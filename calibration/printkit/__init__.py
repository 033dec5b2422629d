"""A game as printed pages, and those pages as pictures for the camera."""
