"""Boards and counters as drawing primitives. Everything that shows one only paints these."""
