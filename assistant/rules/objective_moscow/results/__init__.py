"""11.5 to 11.8: what a combat result does to the units."""
