"""Angola '87: Cuito Cuanavale and Mavinga, 1987 and 1988."""
