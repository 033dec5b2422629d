"""A fixed camera over a game in progress: where frames come from, and which of them are worth reading."""
