"""23.0 Play by mail: its dice, and attacks that are listed before any is rolled."""
