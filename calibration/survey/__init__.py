"""Proposing a map's terrain, rivers and roads from a few examples.

`measuring` looks at the picture once, with OpenCV. Whatever follows from the examples needs NumPy alone.
"""
