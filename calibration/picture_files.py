"""Which files are pictures, as far as their names tell. It needs no OpenCV, so the host can ask."""

from pathlib import Path, PurePath

from assistant.errors import reading

SUFFIXES = frozenset({".bmp", ".gif", ".heic", ".heif", ".jpeg", ".jpg", ".png", ".webp"})


def is_picture(path: PurePath) -> bool:
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".")


def picture_files(folder: Path) -> list[Path]:
    with reading(folder):
        return sorted(filter(is_picture, folder.iterdir()))
