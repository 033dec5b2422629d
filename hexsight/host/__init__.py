"""The host: it alone runs rules and vision, and keeps every device in step."""
