"""Hexsight: a camera and tablet assistant for printed hex-and-counter wargames."""
