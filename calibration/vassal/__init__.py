"""Importing a VASSAL module: its map, grid, numbering and counter pictures. Nothing in a module is ever run."""
