"""The Kivy app. It draws views and returns actions, and knows no rules."""
