"""What is read off the counters goes into the owner's copy, and comes back from it. The values are made up."""

import pytest
import tomlkit

from assistant.box import backs_of
from assistant.errors import BadInput
from assistant.files.charts import check_names, read_charts, write_charts
from assistant.files.section import Section
from tests.assistant.rules.objective_moscow.positions import position
from tests.assistant.rules.objective_moscow.results.fights import knowing


def test_the_copy_keeps_a_counters_values_and_its_back_for_the_camera():
    start = knowing(position("a american armor 12-15-5 0504\nd soviet armor 5-6-5 0505"), a=(4, "6-7-5", 2), d=2)
    game, entered = start.game, {key: fact for key, fact in start.known.facts.items() if fact.source == "made up"}
    section = Section.parse(tomlkit.dumps(write_charts(entered, game.tables)).encode())
    check_names(section, game)
    assert read_charts(section, game.legend, game.tables) == {key: fact.value for key, fact in entered.items()}
    assert [str(back.factors) for back in backs_of(start.unit("a").face, entered)] == ["6-7-5"]
    with pytest.raises(BadInput):
        check_names(Section.parse(b"[figures]\npersonnel-british-armour-5-6-5 = 2"), game)
