"""The files that people write and keep: game data, positions, copies and saved games."""
