"""Budapest '56: the Soviet assault on the Hungarian rising, 4 to 12 November 1956."""
