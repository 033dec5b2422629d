"""The demo: the main job, through the real parts, with the game that comes in the box."""
