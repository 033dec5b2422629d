"""Work on long lists in pieces that fit the processor's cache, on two cores."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

THREADS = 2  # NumPy lets go of the interpreter only inside each operation, so more threads would queue for it
WORTH_SHARING = 0.25  # of a batch: less than this is quicker done than handed over

Result = TypeVar("Result")

_pool = ThreadPoolExecutor(THREADS)


def in_batches(work: Callable[[slice], Result], count: int, size: int) -> list[Result]:
    """What `work` makes of each slice of `range(count)`, in order. The slices are about equal, and `size` at most.

    `work` must not itself call this, or the threads would wait for each other.
    """
    if count <= max(WORTH_SHARING * size, THREADS):
        return [work(slice(0, count))] if count else []
    pieces = -(-count // (size * THREADS)) * THREADS  # so that no thread is left idle at the end
    return list(
        _pool.map(work, [slice(count * piece // pieces, count * (piece + 1) // pieces) for piece in range(pieces)])
    )
