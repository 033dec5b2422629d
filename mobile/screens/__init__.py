"""The screens, from finding a game to the table."""
