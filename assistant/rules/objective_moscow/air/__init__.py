"""6.4, 11.3 and 13.1 to 13.2: aircraft, their bases and their missions."""
