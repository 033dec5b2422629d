"""Work on long lists in pieces that fit the processor's cache, on two cores."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

THREADS = 2  # NumPy lets go of the interpreter only inside each operation, so more threads would queue for it

Result = TypeVar("Result")


def in_batches(work: Callable[[slice], Result], count: int, size: int) -> list[Result]:
    """What `work` makes of each slice of `range(count)`, in order. The slices are about equal, and `size` at most."""
    pieces = -(-count // size)
    parts = [slice(count * piece // pieces, count * (piece + 1) // pieces) for piece in range(pieces)]
    if len(parts) < 2:
        return [work(part) for part in parts]
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, parts))
