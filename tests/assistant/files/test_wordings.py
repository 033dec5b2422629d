import re

import pytest

from assistant.files.catalog import find_game, game_ids
from assistant.files.wordings import read_rulebook

CITED = re.compile(r'"(\d{1,2}\.\d{1,2})"')


def cited_in(folder):
    return {
        case
        for file in folder.rglob("*.*")
        if file.suffix in (".py", ".toml")
        for case in CITED.findall(file.read_text("utf-8"))
    }


@pytest.mark.parametrize("name", game_ids())
def test_every_case_that_a_game_cites_has_a_wording_or_one_for_its_section(name):
    game = find_game(name)
    cases = read_rulebook(game).cases
    standard = {case for case in cited_in(game.system_folder) if int(case.split(".")[0]) < 10}
    assert standard - {f"{section}.0" for section in range(10)} <= cases.keys()
    for case in cited_in(game.folder) | standard:
        section, rest = case.split(".")
        assert cases.keys() & {case, f"{section}.{rest[0]}", f"{section}.0"} or case.endswith(".0"), case


@pytest.mark.parametrize("name", ["budapest", "angola"])
def test_every_case_that_cold_war_battles_names_in_a_prompt_has_a_wording(name):
    game = find_game(name)
    text = "".join(file.read_text("utf-8") for file in game.system_folder.rglob("*.py"))
    prose = re.sub(r'""".*?"""|#.*?$', "", text, flags=re.DOTALL | re.MULTILINE)
    assert {*CITED.findall(prose), *re.findall(r"\((\d+\.\d+)\)", prose)} <= read_rulebook(game).cases.keys()


def test_a_games_own_section_replaces_the_systems():
    cases = read_rulebook(find_game("jerusalem")).cases
    assert (cases["11.1"].title, cases["7.11"].title) == ("Stacking", "Combat")
    assert not {"11.0", "14.11"} & cases.keys()
