"""Timings, each run from the checkout as `python -m benchmarks.NAME`."""

import calibration  # noqa: F401  # before NumPy, as in the product
