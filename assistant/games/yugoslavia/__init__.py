"""Yugoslavia: The Battles for Zagreb, 1979."""
