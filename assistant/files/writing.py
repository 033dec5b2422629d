"""Writing files so that a failure leaves the old ones or the new, and never half of either."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


def replace_file(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{file.name}.{os.getpid()}.new")
    try:
        with draft.open("wb") as out:
            out.write(content)
            out.flush()
            os.fsync(out.fileno())  # or a flat battery could leave the new name on an empty file
        draft.replace(file)
    finally:
        _remove(draft)


def replace_files(contents: Mapping[Path, bytes | None]) -> None:
    """All of them, or on any error none. None removes a file."""
    with all_or_nothing(*contents):
        for file, content in contents.items():
            if content is None:
                file.unlink(missing_ok=True)
            else:
                replace_file(file, content)


@contextmanager
def all_or_nothing(*files: Path) -> Iterator[None]:
    """If the block fails, these files are as they were before it, and no folder that was made for them is left.

    The block must change them by `replace_file` or `unlink`. It may be anything else besides, such as `Copy.learn`.
    """
    with ExitStack() as tidying, ExitStack() as undoing:
        for folder in sorted({folder for file in files for folder in file.parents if not folder.exists()}):
            undoing.callback(_remove, folder)
        for file in dict.fromkeys(files):
            if file.is_file():
                # A copy on the disk, since putting it back by its name needs no room there.
                spare = file.with_name(f".{file.name}.{os.getpid()}.{id(tidying):x}.old")
                tidying.callback(_remove, spare)
                spare.write_bytes(file.read_bytes())
                undoing.callback(spare.replace, file)
            elif not file.exists():
                undoing.callback(_remove, file)
        yield
        undoing.pop_all()


def _remove(path: Path) -> None:
    with suppress(OSError):  # it was never made, and the error that matters is the one being undone
        path.rmdir() if path.is_dir() else path.unlink()
