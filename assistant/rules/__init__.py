"""The rules systems, a folder for each."""
