"""From a photo of a map to its hexes: finding them, numbering them, and showing the fit."""
