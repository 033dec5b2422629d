"""The games that a host has open, and the seats at each."""
