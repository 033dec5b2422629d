"""OpenCV's Linux wheel leans on libraries that a desktop has and a bare server lacks."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from assistant.errors import BadInput

DEBIAN_PACKAGES = {
    "libGL": "libgl1",
    "libglib-2.0": "libglib2.0-0",
    "libgthread-2.0": "libglib2.0-0",
    "libxcb": "libxcb1",
    "libX11": "libx11-6",
    "libXext": "libxext6",
    "libSM": "libsm6",
    "libICE": "libice6",
}


@contextmanager
def system_libraries() -> Iterator[None]:
    """Turn an import that fails for lack of one into a line that names its package."""
    try:
        yield
    except ImportError as error:
        missing = re.search(r"(lib[\w.+-]+?)\.so[.\d]*(?=: cannot open shared object)", str(error))
        if not missing:
            raise
        # libgl1 brings in the X libraries, and glib is the next to be missed, so one install is enough.
        packages = dict.fromkeys([DEBIAN_PACKAGES.get(missing[1], missing[1].lower()), "libgl1", "libglib2.0-0"])
        remedy = f"on Debian or Ubuntu, run `sudo apt install {' '.join(packages)}`"
        raise BadInput(f"OpenCV needs the system library {missing[0]}: {remedy}") from error
