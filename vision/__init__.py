"""What is done for each picture: registering it, reading its counters, and turning them into moves."""
