"""The standard and optional rules of Cold War Battles."""
