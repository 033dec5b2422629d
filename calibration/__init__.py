"""What is done once for each copy of a game: fitting its grid, knowing its counters, printing its kit."""

import os

# Our matrices are many and small. OpenBLAS's threads spin while they wait for each other, which makes a scan four times
# slower whenever the host or the app wants a core too. This counts only if NumPy has not been imported yet.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Four of Pillow's 16 MB blocks hold a 12-megapixel photo. Getting fresh ones for each took nearly as long as decoding.
os.environ.setdefault("PILLOW_BLOCKS_MAX", "4")
