"""What is done for each picture: registering it, reading its counters, and turning them into moves."""

import calibration  # noqa: F401  # before any module here imports NumPy: see the note there
