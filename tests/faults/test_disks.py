"""A real host that cannot write, and then can again."""

import os
import shutil
import subprocess
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import pytest

from assistant.files.catalog import find_scenario
from assistant.match import Match
from tests.faults.scenes import GAME, on_linux, refusal, seated, started, verbs
from tests.hexsight.host.tables import asynchronous
from tests.support.hosts import served

pytestmark = [pytest.mark.slow, on_linux]

MOVE = {"unit": "u8", "to": "1203"}
ON_A_SMALL_DISK = 'mount -t tmpfs -o size=2m tmpfs "$0" && cp -a "$1"/. "$0" && shift && exec "$@"'


@asynccontextmanager
async def hosted(home, *seats, under=()):
    """Root may write to a file whatever its mode, unless it gives that up."""
    modest = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.getuid() == 0 else []
    with served(home / GAME, home=home, under=[*under, *modest]) as host:
        async with seated(host.address, *seats) as device:
            yield host.process.pid, device


@contextmanager
def read_only(path):
    path.chmod(path.stat().st_mode & ~0o222)
    yield
    path.chmod(path.stat().st_mode | 0o200)


@contextmanager
def no_file_longer(process, size):
    """As near to a full disk as one can come with no privilege."""
    import resource

    usual = resource.prlimit(process, resource.RLIMIT_FSIZE)
    resource.prlimit(process, resource.RLIMIT_FSIZE, (size, usual[1]))
    yield
    resource.prlimit(process, resource.RLIMIT_FSIZE, usual)


@contextmanager
def full(disk, spare):
    with (filler := disk / "filler").open("wb", 0) as out:
        with suppress(OSError):
            for _ in range(1000):
                out.write(bytes(4096))
        assert shutil.disk_usage(disk).free == 0
        out.truncate(out.tell() - spare)
    yield
    filler.unlink()


@asynchronous
async def test_an_action_that_cannot_be_saved_is_refused_with_the_cause_and_can_be_made_later(home):
    (file := started(home)).chmod(0o444)
    async with hosted(home, "kestrian") as (process, device):
        before = file.read_bytes(), device.view
        assert f"{GAME}: could not be saved: the file is read-only" in await refusal(device, "move", **MOVE)
        file.chmod(0o644)
        with read_only(home):
            assert "its folder is read-only" in await refusal(device, "move", **MOVE)
        # From no room for SQLite's rollback journal, through room for that alone, when the rollback fails too.
        for pages in count():
            with no_file_longer(process, pages * 4096):
                if not (refused := await refusal(device, "move", **MOVE)):
                    break
            assert "the disk has failed, or is full" in refused
            assert (verbs(file), file.read_bytes(), device.view) == (["ready"], *before)
        assert pages > 5
    assert verbs(file) == ["ready", "move"]


@asynchronous
async def test_a_disk_that_is_really_full_is_named(home, tmp_path):
    under = ["unshare", "--map-root-user", "--mount", "sh", "-c", ON_A_SMALL_DISK, tmp_path, started(home).parent]
    if not shutil.which("unshare") or subprocess.run([*under, "true"], capture_output=True).returncode:
        pytest.skip("needs unshare, and leave to make a mount namespace")
    async with hosted(tmp_path, "kestrian", under=under) as (process, device):
        disk = Path(f"/proc/{process}/root{tmp_path}")
        before = (disk / GAME).read_bytes(), device.view
        for spare in (0, 4096, 8192):
            with full(disk, spare):
                assert "could not be saved: the disk is full" in await refusal(device, "move", **MOVE)
        assert ((disk / GAME).read_bytes(), device.view) == before
        assert await refusal(device, "move", **MOVE) == ""
        assert verbs(Path(shutil.copy(disk / GAME, home))) == ["ready", "move"]


@asynchronous
async def test_an_answer_that_the_copy_cannot_take_is_refused_and_can_be_given_later(home):
    with closing(Match.start(home / GAME, *find_scenario("yugoslavia"), home)) as match:
        sides, copy = match.position.all_sides, match.copy.file
        answer = {"place/zagreb": sorted({"1010", *match.position.board.grid.around(["1010"], 2)})}
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_text("# Mine.\nformat = 1\n")
    async with hosted(home, *sides) as (process, device):
        before = copy.read_bytes(), device.view
        with no_file_longer(process, 10):
            assert "copy.toml: file too large" in await refusal(device, "answer", picks=answer)
        with read_only(copy.parent):
            assert "copy.toml: permission denied" in await refusal(device, "answer", picks=answer)
        with read_only(copy):
            assert "copy.toml: the file is read-only" in await refusal(device, "answer", picks=answer)
        assert (copy.read_bytes(), device.view) == before
        assert not list(copy.parent.glob("*.new"))
        with no_file_longer(process, 4096):  # the copy takes it, and then the saved game cannot
            assert f"{GAME}: could not be saved" in await refusal(device, "answer", picks=answer)
        assert await refusal(device, "answer", picks=answer) == ""
    assert copy.read_text().startswith("# Mine.")
    assert "1010" in copy.read_text()
    assert verbs(home / GAME) == ["answer"]
