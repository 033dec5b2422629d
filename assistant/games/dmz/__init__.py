"""DMZ: The Battle for South Korea, late 1970s."""
