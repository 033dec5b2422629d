"""The step engine: plain state, a stack of steps, and pure transitions. It knows no game."""
