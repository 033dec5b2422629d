"""A calibration or a shared copy, spoiled in its zip or in one entry, is read or refused by name."""

import io
import json
import zipfile
from contextlib import suppress
from pathlib import Path

from assistant.errors import BadInput
from calibration.calibration import load
from calibration.sharing.pictures import check_pictures
from calibration.sharing.shared_file import read_shared
from tests.calibration.sharing.owners import repacked
from tests.fixtures import FOLDERS
from tests.support.spoiling import spoiled, spoiled_bytes, spoiled_toml, spoiling


def spoiled_zip(content, random):
    if random.random() < 0.2:
        return spoiled_bytes(content, random)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        entry = archive.read(name := random.choice(archive.namelist() + archive.namelist()[:1]))
    match Path(name).suffix:
        case ".toml":
            entry = spoiled_toml(entry.decode(), random)
        case ".json":
            entry = json.dumps(spoiled(json.loads(entry), random), default=str).encode()
        case ".board":
            entry = spoiled_zip(entry, random)
        case _:
            entry = spoiled_bytes(entry, random)
    return repacked(content, {name: entry if random.random() < 0.95 else None})


@spoiling(60)
def test_a_calibration(random):
    file = random.choice(FOLDERS) / "map.board"
    with suppress(BadInput):
        load(file, spoiled_zip(file.read_bytes(), random))


@spoiling(60)
def test_a_shared_copy(home, random):
    with suppress(BadInput):
        check_pictures(read_shared(spoiled_zip((FOLDERS[-1] / "shared.hexcopy").read_bytes(), random), home).holdings)
