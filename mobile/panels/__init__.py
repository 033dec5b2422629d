"""What the panel beside the map shows, as plain functions from a view to `Part`s. None of it needs Kivy."""
