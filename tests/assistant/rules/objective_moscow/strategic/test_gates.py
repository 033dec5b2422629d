"""The Italy box and the edge of a made-up map."""

from tests.assistant.rules.objective_moscow.positions import playing

SETTINGS = {"scenario": "contemporary-campaign", "phasing": "us", "sheet": "NW", "last": "3912", "country": "france"}


def test_a_unit_marches_on_from_italy_and_pays_for_its_first_hex():
    game = playing("u american armor 9-9-5 italy", **SETTINGS)
    ends = game.options("cross-edge", "to", unit="u")
    assert ("NW3008" in ends, "NW3009" in ends) == (True, False)
    assert not ends["NW3008"].unchecked
    assert game.do("cross-edge", unit="u", to="NW3008").where("u") == "NW3008"


def test_a_unit_marches_off_if_it_reaches_the_edge_with_something_left():
    units = "near american armor 9-9-5 NW3008 supplied = true\nfar american armor 9-9-5 NW3009 supplied = true"
    game = playing(units, **SETTINGS)
    assert "box" not in [field.name for field in game.form("cross-edge", unit="far").fields]
    assert game.do("cross-edge", unit="near", box="box:italy").where("near") == "box:italy"
