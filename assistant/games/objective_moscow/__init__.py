"""Objective Moscow: its six scenarios, 19.0 to 22.0."""
