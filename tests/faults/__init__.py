"""What can go wrong around a real host, and that nothing is lost by it."""
