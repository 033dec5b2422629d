"""Looking through this device's folders for a photo or a position file. It needs no Kivy."""

from collections.abc import Collection
from pathlib import Path

import platformdirs

SUFFIXES = {".avif", ".bmp", ".heic", ".heif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
MOST_LISTED = 40


def first_folder(*, pictures: bool = True) -> Path:
    usual = platformdirs.user_pictures_path() if pictures else platformdirs.user_downloads_path()
    return usual if usual.is_dir() else Path.cwd()


def contents(folder: Path, suffixes: Collection[str] = SUFFIXES) -> tuple[list[Path], list[Path]]:
    """The newest files first, since the one that is wanted has just been made, and the folders by name.

    With no suffixes, any file will do.
    """
    paths = [path for path in folder.iterdir() if path.name.isprintable() and not path.name.startswith(".")]
    files = [path for path in paths if (not suffixes or path.suffix.lower() in suffixes) and path.is_file()]
    files.sort(key=lambda path: path.stat().st_mtime, reverse=True)
    folders = sorted(filter(Path.is_dir, paths), key=lambda path: path.name.casefold())
    return files[:MOST_LISTED], folders


def is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # such as a folder that may not be entered, which listing it then reports
        return False


def typed_path(text: str) -> Path:
    text = text.strip()
    return Path.home() / text[2:] if text == "~" or text.startswith("~/") else Path(text).absolute()
