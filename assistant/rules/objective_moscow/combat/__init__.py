"""11.0 to 12.0: from naming an attack to reading its result off the table."""
