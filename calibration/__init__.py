"""What is done once for each copy of a game: fitting its grid, knowing its counters, printing its kit."""
