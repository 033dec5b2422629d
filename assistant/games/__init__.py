"""The games, a folder for each: its data in TOML, and its exclusive rules as `rules.RULES`."""
