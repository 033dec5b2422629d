"""Cutting every face out of one picture of a counter sheet, or of counters laid in rows."""
