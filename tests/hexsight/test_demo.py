import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from hexsight.host.web.page import FILES
from tests.support.hosts import hexsight

CHECKOUT = Path(__file__).parents[2]
pytestmark = pytest.mark.usefixtures("opencv")


def check_demo(done, folder):
    assert (done.returncode, done.stderr) == (0, "")
    for words in ("over zeroconf at 127.0.0.1", "shows 3 moves", "Differential", "retreats from 0802", "is cut at"):
        assert words in done.stdout
    assert re.search(r"Score\n  Kestrian: \d+\n  Marenne: \d+", done.stdout)
    assert (folder / "annotated.jpg").read_bytes().startswith(b"\xff\xd8")


def test_the_demo_plays_a_photo_a_combat_and_a_supply_check_and_keeps_nothing(tmp_path, home):
    check_demo(hexsight("demo", "--no-window", "--out", tmp_path, home=home), tmp_path)
    assert not any(home.iterdir())


@pytest.mark.installs
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_runs_from_an_install_outside_the_checkout(tmp_path, source):
    uv, python = shutil.which("uv"), tmp_path / "env" / "bin" / "python"
    subprocess.run([uv, "venv", "--quiet", "--seed", tmp_path / "env"], check=True, cwd=CHECKOUT)
    if source == "wheel":
        subprocess.run([uv, "build", "--quiet", "--out-dir", tmp_path, CHECKOUT], check=True)
        subprocess.run([uv, "pip", "install", "--quiet", "--python", python, *tmp_path.glob("*.whl")], check=True)
    else:
        subprocess.run([python, "-m", "pip", "install", "--quiet", f"git+{CHECKOUT.as_uri()}"], check=True)
    no_display = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "SDL" not in name}
    done = subprocess.run(
        [*shlex.split(os.environ.get("ISOLATED", "")), python.with_name("hexsight"), "demo"],
        capture_output=True,
        text=True,
        cwd=tmp_path,
        env=no_display,
    )
    check_demo(done, tmp_path / "hexsight-demo")
    (page,) = tmp_path.glob("env/lib/*/site-packages/hexsight/page")
    assert [name for name in FILES if not (page / name).exists()] == []
