"""5.0, 7.0, 8.0 and 10.0: land movement, zones of control, stacking and headquarters."""
