"""The example games of the manual, written out as a player would."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"^`(\S+\.toml)`\n\n```toml\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE))
GAME, MAP, SCENARIO = "game.toml", "maps/marsh.toml", "scenarios/first-light.toml"


def write_example(parent, name="heron-marsh"):
    for path, text in FILES.items():
        if path.startswith(f"{name}/"):
            (parent / path).parent.mkdir(parents=True, exist_ok=True)
            (parent / path).write_text(text, encoding="utf-8")
    return parent / name


def edit(file, old, new):
    """Returns the line on which the change ends."""
    before, found, after = file.read_text(encoding="utf-8").partition(old)
    assert found, f"{file} has no {old}"
    file.write_text(before + new + after, encoding="utf-8")
    return (before + new).count("\n") + 1
