"""Bundeswehr: Northern Germany, late 1970s."""
