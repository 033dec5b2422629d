"""The Battle for Jerusalem, 1967."""
