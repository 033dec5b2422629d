"""A real host, given a file that it cannot use as it is."""

import re

import pytest

from tests.assistant.files.test_journal import run_sql
from tests.faults.scenes import GAME, played, refusal, seated, started, verbs
from tests.hexsight.host.tables import asynchronous
from tests.support.games import action, position
from tests.support.hosts import hexsight, served

pytestmark = pytest.mark.slow


def complaint(file, home):
    before = file.read_bytes()
    host = hexsight("serve", file, "--bind", "127.0.0.1", "--port", 0, home=home)
    assert (host.returncode, host.stderr.count("\n"), file.read_bytes()) == (2, 1, before)
    return host.stderr


def test_a_game_from_a_newer_version_is_refused_and_kept(home):
    run_sql(file := started(home), "PRAGMA user_version = 99")
    assert "format 99 comes from a newer Hexsight" in complaint(file, home)
    assert list(home.glob("*.hexsight")) == [file]


@asynchronous
async def test_a_game_that_was_cut_short_goes_on_from_its_last_whole_action(home, tmp_path):
    steps = [action("correct-unit", unit="a", hex=f"02{row:02}") for row in range(2, 13)] * 4
    file = played(home, position("a soviet armor 4-2-12 0201\nb yugoslav infantry 2-4-8 0912"), "soviet", *steps)
    file.write_bytes(file.read_bytes()[:-5000])
    name, last = re.search(r"Open (\S+), which has the game up to action (\d+),", complaint(file, home)).groups()
    assert 30 < int(last) < len(steps)
    with served(recovered := (home / name).rename(tmp_path / GAME), home=home) as host:
        async with seated(host.address, "soviet") as device:
            assert (device.view.counters["a"].hex,) == steps[int(last) - 1].picks["hex"]
            assert await refusal(device, "end-phase") == ""
    assert verbs(recovered) == ["correct-unit"] * int(last) + ["end-phase"]
