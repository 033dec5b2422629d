"""Units, the factors printed on them, and where they can be."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from assistant.errors import BadInput

Location = str
"""A hex, or "box:NAME" for a place off the map."""

BOX = "box:"
SET_UP = "box:set-up"
WAITING = "box:reinforcements"
PARADROP = "box:paradrop"
POOL = "box:pool"
NEVER = "box:elsewhere"
EXITED = "box:exited"
ELIMINATED = "box:eliminated"
BOXES = (SET_UP, WAITING, PARADROP, POOL, NEVER, EXITED, ELIMINATED)

INTRINSIC = "intrinsic"
"""The type of a strength that belongs to a hex. It fights as a unit, but has no counter on the table."""

HELD = "in-hq-box"
"""The mark of a unit whose counter lies in its headquarters' box on a chart. For every rule it is still in its hex."""

UNLIMITED = 99
"""The range that is printed as U."""

_DASHES = re.compile(r"\s*[-\u2010-\u2015\u2212]\s*")
_HALF = re.compile(r"½|\d[.,]5|^\s*(\d+-)?1/2-|-1/2\s*$")
_FORMS = (
    re.compile(r"U-(?P<allowance>\d{1,3})"),
    re.compile(r"(?P<attack>\d{1,3})-(?P<defense>\d{1,3})-(?P<allowance>\d{1,3})"),
    re.compile(
        r"(?P<attack>\d{1,3})-(?P<fpf>\d{1,3})-(?P<range>[1-9]\d?|U)\s*/\s*(?P<defense>\d{1,3})-(?P<allowance>\d{1,3})"
    ),
)
_LIMITED_WEATHER = re.compile(r"(\d{1,3})-(\d{1,3})-?\s*\((\d{1,3})\)")
_NAVAL = re.compile(r"-(\d{1,2})-")


@dataclass(frozen=True, order=True)
class Strength:
    attack: int
    """For a gun, its barrage strength."""
    defense: int
    fpf: int = 0
    range: int = 0


@dataclass(frozen=True)
class Factors:
    allowance: int
    """For aircraft, their range. Their `attack` is against the ground, and their `defense` is air-to-air."""
    strength: Strength | None
    """None on an untried counter. Its strength is not drawn until it is turned over, so nothing can leak it."""
    limited_weather: bool = False
    """Of aircraft whose range is printed in parentheses."""
    is_naval: bool = False
    """A task force shows one strength and nothing else."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Factors as the rulebooks write them: "4-2-12", "5-1-7/1-9" for a gun, "U-12" while untried."""
        typed = _DASHES.sub("-", text.strip().upper())
        if match := _LIMITED_WEATHER.fullmatch(typed):
            return cls(int(match[3]), Strength(int(match[1]), int(match[2])), limited_weather=True)
        if match := _NAVAL.fullmatch(typed):
            return cls(UNLIMITED, Strength(int(match[1]), int(match[1])), is_naval=True)
        for form in _FORMS:
            if match := form.fullmatch(typed):
                numbers = {name: UNLIMITED if text == "U" else int(text) for name, text in match.groupdict().items()}
                allowance = numbers.pop("allowance")
                return cls(allowance, Strength(**numbers) if numbers else None)
        if _HALF.search(_DASHES.sub("-", text)):
            raise BadInput(f"factors {text.strip()!r} have a half, but in this system they are whole numbers")
        raise BadInput(f"factors {text!r} are not like 4-2-12, 5-1-7/1-9 or U-12")

    def __str__(self) -> str:
        strength = self.strength
        if strength is None:
            return f"U-{self.allowance}"
        if self.is_naval:
            return f"-{strength.defense}-"
        if self.limited_weather:
            return f"{strength.attack}-{strength.defense}({self.allowance})"
        if strength.range:
            reach = "U" if strength.range == UNLIMITED else strength.range
            return f"{strength.attack}-{strength.fpf}-{reach}/{strength.defense}-{self.allowance}"
        return f"{strength.attack}-{strength.defense}-{self.allowance}"


@dataclass(frozen=True)
class Face:
    """What one side of a counter shows. Counters with the same face look alike and play alike."""

    nation: str
    type: str
    factors: Factors
    formation: str = ""
    """Its division or brigade, only where a rule tells such counters apart."""

    @cached_property
    def key(self) -> str:
        """A name that also serves for a picture file: "soviet-artillery-5-1-7-1-9"."""
        factors = str(self.factors).replace("/", "-").replace("(", "-").replace(")", "-limited").strip("-")
        return f"{self._kind}-{factors}".lower()

    def name(self, nation: str, formations: Mapping[str, str]) -> str:
        """For a person. The formation comes last, where its number cannot be taken for a count or a factor."""
        formation = formations.get(self.formation, self.formation)
        return f"{nation} {self.type.replace('-hq', ' HQ')} {self.factors}{formation and f' ({formation})'}"

    @property
    def _kind(self) -> str:
        return "-".join(filter(None, (self.nation, self.formation.lower(), self.type)))

    @property
    def untried(self) -> "Face":
        return replace(self, factors=Factors(self.factors.allowance, None))

    def back(self, key: str) -> Strength | None:
        """The strength on the face with this key, if that could be the back of this untried one."""
        factors = rf"\d{{1,3}}-(\d{{1,3}}-([1-9]\d?|u)-)?\d{{1,3}}-{self.factors.allowance}"
        if self.factors.strength or not re.fullmatch(rf"{re.escape(self._kind)}-{factors}", key):
            return None
        numbers = key.removeprefix(f"{self._kind}-").split("-")
        return Factors.parse("/".join(filter(None, map("-".join, (numbers[:3], numbers[3:]))))).strength


@dataclass(frozen=True)
class Unit:
    id: str
    side: str
    """Who controls it now."""
    face: Face
    location: Location
    force: str = ""
    """The part of the order of battle that it comes from."""
    marks: frozenset[str] = frozenset()
    """Words that the rules put on it, such as "moved"."""

    @property
    def nation(self) -> str:
        return self.face.nation

    @property
    def allowance(self) -> int:
        return self.face.factors.allowance

    @cached_property
    def on_map(self) -> bool:
        return ":" not in self.location

    @property
    def is_untried(self) -> bool:
        return self.face.factors.strength is None

    @property
    def is_gun(self) -> bool:
        return not self.is_untried and self.strength.range > 0

    @property
    def strength(self) -> Strength:
        assert self.face.factors.strength is not None, "an untried unit has no strength yet"
        return self.face.factors.strength


def ids_of(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(unit.id for unit in units)
