"""A game's charts as its owner sees them on paper, and the ways of filling in what the rulebook lacks."""
