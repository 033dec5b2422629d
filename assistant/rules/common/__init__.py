"""Rules that are really the same in more than one system. Each system supplies its own case numbers."""
