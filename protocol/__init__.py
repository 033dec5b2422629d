"""What a host and its devices say to each other."""
