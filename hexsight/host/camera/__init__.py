"""The camera's part in hosted games: its process, and what it proposes."""
