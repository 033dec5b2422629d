"""Looking through this device's folders for a photo. It needs no Kivy."""

from pathlib import Path

import platformdirs

SUFFIXES = {".avif", ".bmp", ".heic", ".heif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
MOST_LISTED = 40


def first_folder() -> Path:
    pictures = platformdirs.user_pictures_path()
    return pictures if pictures.is_dir() else Path.cwd()


def contents(folder: Path) -> tuple[list[Path], list[Path]]:
    """The newest pictures first, since the photo that is wanted has just been taken, and the folders by name."""
    paths = [path for path in folder.iterdir() if path.name.isprintable() and not path.name.startswith(".")]
    pictures = [path for path in paths if path.suffix.lower() in SUFFIXES and path.is_file()]
    pictures.sort(key=lambda path: path.stat().st_mtime, reverse=True)
    folders = sorted(filter(Path.is_dir, paths), key=lambda path: path.name.casefold())
    return pictures[:MOST_LISTED], folders


def is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # such as a folder that may not be entered, which listing it then reports
        return False


def typed_path(text: str) -> Path:
    text = text.strip()
    return Path.home() / text[2:] if text == "~" or text.startswith("~/") else Path(text).absolute()
