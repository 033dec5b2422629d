"""Kits and artwork take seconds to make, so tests share them. None may change what it gets."""

from functools import cache

from assistant.files.catalog import find_scenario
from calibration.printkit.kit import make_kit
from calibration.printkit.pictures import map_artwork


def kit_of(name, paper):
    return _kit(_in_full(name), paper)


def artwork_of(name):
    return _artwork(_in_full(name))


def _in_full(name):
    game, scenario = find_scenario(name)
    return f"{game.id}/{scenario.id}"


@cache
def _kit(name, paper):
    return make_kit(*find_scenario(name), paper)


@cache
def _artwork(name):
    artwork = map_artwork(*find_scenario(name))
    artwork.picture.flags.writeable = False
    return artwork
