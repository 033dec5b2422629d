"""What the three systems ask of a random player can be answered on a phone, and reaches the host as it was meant."""

from typing import get_args

import pytest

from assistant.engine.transition import preview
from protocol.codec import loads
from protocol.messages import Act, FromDevice
from protocol.prompts import FieldKind
from tests.page.enacting import enact, values
from tests.page.situations import situations
from tests.support.hosts import served

ONLY_IN_TEACHING = {"lines", "stroke", "chart", "photo", "file"}
MISSING_FACTS = {"terrain", "hexside", "table", "place", "mix", "roster"}


def traits(situation):
    """What a form needs of the page: each way of picking, and each kind of missing fact."""
    form = situation.form
    asked = {field.name.partition("/")[0] for field in form.fields if form.verb == "answer"}
    picked = [field for field in form.fields if field.value]
    return asked | {(field.kind, field.most > 1 and field.kind != "number", bool(form.submit)) for field in picked}


def with_every_trait(candidates):
    """As few as will do, the richest first."""
    chosen, seen, rated = [], set(), [(traits(situation), situation) for situation in candidates]
    while rated := [(found - seen, situation) for found, situation in rated if found - seen]:
        found, situation = max(rated, key=lambda pair: len(pair[0]))
        chosen.append(situation)
        seen |= found
    return chosen, seen


@pytest.mark.slow
def test_each_kind_of_field_and_of_missing_fact_is_answered_by_touch(open_page, tmp_path):
    games = {"ossel": 200, "yugoslavia/thrust-for-zagreb": 250, "budapest": 200, "objective-moscow/korea-minigame": 250}
    chosen, seen = with_every_trait(each for name, actions in games.items() for each in situations(name, actions))
    assert seen >= MISSING_FACTS
    assert {trait[0] for trait in seen if isinstance(trait, tuple)} == set(get_args(FieldKind)) - ONLY_IN_TEACHING

    files = [situation.save(tmp_path / f"{number}.hexsight") for number, situation in enumerate(chosen)]
    phone, sent = open_page(), []
    phone.page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(loads(text, FromDevice))))
    with served(*files, home=tmp_path / "host") as host:
        for file, situation in zip(files, chosen, strict=True):
            sent.clear()
            phone.sit(host, situation.position.seats[situation.side], file.stem)
            view, wanted = phone.view, situation.form
            enact(phone, wanted)
            (act,) = (message for message in sent if isinstance(message, Act))
            made = preview(situation.position, situation.side, act.action)
            assert [values(view, each) for each in made.fields] == [values(view, each) for each in wanted.fields]
            assert phone.view.revision == 1 or (situation.action.overrides and phone.shows("Do it anyway"))
