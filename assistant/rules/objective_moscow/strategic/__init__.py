"""9.0 Strategic Movement."""
