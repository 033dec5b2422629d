"""Crossing the Ossel, the print-and-play game that comes with Hexsight."""
