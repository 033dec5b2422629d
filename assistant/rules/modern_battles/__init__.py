"""The Modern Battles standard rules, 4.0 to 9.0, and the exclusive rules that its games repeat."""
