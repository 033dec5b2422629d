"""The map: painting drawings, counters and highlights, and moving about on it."""
