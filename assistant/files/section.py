"""Reading TOML that people type: forgiving about spelling, and exact about where a mistake is."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any, NoReturn, Self, TypeVar

from assistant.errors import BadInput
from assistant.files.bounds import check_shape, check_size, text_in
from assistant.files.mistakes import Mistake, Spot, apart, attempt
from assistant.limits import at_most

T = TypeVar("T")

FORMAT = 1
LONGEST_LINE = 1000
"""Of what is searched for a slip."""
_SLIPS = {
    "^```": "take out the ``` marks that were copied with it",
    "[\u201c\u201d\u201e\u2018\u2019]": 'use straight quotes, as in "0505"',
    "[\u00a0\u202f]": "there is a no-break space, where a plain one is needed",
    r"[=\[,]\s*0\d|^\s*0\d+\s*[,\]]": 'put a number that begins with 0 in quotes, as in "0505"',
    r"=\s*(True|TRUE|False|FALSE)\b": "write true or false in lower case",
    r"=\s*(\d+/\d|\d+,\d|\d*[¼-¾]|\d+\W\d+\W\d|(?!true|false)[^\W\d])": "put words, factors and fractions in quotes",
    r"^\s*[^\W\d][^=\[\]{}]*$": "begin a title or a remark with #",
}


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """A name as the files spell it: lower-case words joined by hyphens."""
    return re.sub(r"[\s_\u2010-\u2015\u2212]+", "-", text.strip().lower())


def key_for(title: str) -> str:
    """A title as the name of a fact: "30/9 artillery" is "30-9-artillery"."""
    return "-".join(re.findall(r"[a-z0-9]+", title.lower()))


def one_of(text: str, known: Collection[str], kind: str) -> str:
    typed = slug(unicodedata.normalize("NFKC", text))
    for name in known:
        if slug(unicodedata.normalize("NFKC", name)) == typed:
            return name
    raise BadInput(f"unknown {kind} {text!r}; {expected(text, known)}")


def near_miss(text: str, known: Collection[str]) -> str:
    names = {slug(name): name for name in known}
    return next((names[near] for near in get_close_matches(slug(text), names, 1, cutoff=0.7)), "")


def expected(text: str, known: Collection[str]) -> str:
    near = near_miss(text, known)
    return f"expected {', '.join(known) or 'none'}" + (f". Did you mean {near}?" if near else "")


def parse_id(text: str) -> str:
    """A name that a game's files make up. It becomes part of addresses, of facts' keys and of files' names."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,39}", name := slug(text)):
        raise BadInput(f"{text!r} cannot be an id: use up to 40 of the letters a to z, digits and hyphens")
    return name


def parse_colour(text: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", text):
        raise BadInput(f"{text!r} is not a colour such as #a02c22")
    return text.lower()


def parse_number(text: str) -> Fraction:
    """0.5, "1/2", "½" and "0,5" are all a half."""
    if re.fullmatch(r"\s*[1-9]\d{0,2},\d{3}\s*", text):
        raise BadInput(f"the comma in {text!r} could mark thousands or decimals; write it with none, or with a point")
    plain = re.sub(r"(?<=\d)(?=[¼-¾⅓⅔])", " ", text)
    plain = unicodedata.normalize("NFKC", plain).replace("\u2044", "/").replace(",", ".")
    if not re.fullmatch(r"\s*\d{1,30}(\.\d{1,30}|( \d{1,9})?/[1-9]\d{0,8})?\s*", plain):
        raise BadInput(f"expected a number of 0 or more, not {text!r}")
    return sum(map(Fraction, plain.split()), Fraction())


def parse_whole(text: str) -> int:
    if (number := parse_number(text)).denominator != 1:
        raise BadInput(f"expected a whole number, not {number}")
    return int(number)


@dataclass(frozen=True)
class Section:
    """A TOML table. Its keys match in any letter case, and a getter with no default requires its key."""

    values: dict[str, Any]
    spot: Spot = field(default_factory=Spot)
    inherited: dict[str, Spot] = field(default_factory=dict)
    """Where each key is that comes from another table."""

    @classmethod
    def load(cls, file: Path) -> Self:
        return cls.parse(text_in(file), file)

    @classmethod
    def parse(cls, content: bytes, file: Path | None = None) -> Self:
        try:
            check_size(len(content))
            check_shape(text := re.sub(r"\r\n?", "\n", content.decode("utf-8-sig")))
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise Mistake(Spot(file), "not UTF-8 text; save it as UTF-8", line=line) from error
        except BadInput as error:
            raise Mistake(Spot(file), str(error)) from error
        try:
            values = tomllib.loads(text)
        except ValueError as error:
            raise _syntax_mistake(file, text, str(error)) from error
        if not values:
            raise Mistake(Spot(file), "the file is empty")
        return cls(values, Spot(file, text))

    def __contains__(self, key: str) -> bool:
        return self._spelt(key) in self.values

    def __iter__(self) -> Iterator[str]:
        return iter(self.values)

    def over(self, model: "Section") -> "Section":
        """With those of the model's keys that this lacks."""
        taken = {key: model.values[key] for key in model if key not in self}
        return Section(taken | self.values, self.spot, self.inherited | {key: model._spot_of(key) for key in taken})

    @contextmanager
    def at(self, key: str, *item: int) -> Iterator[None]:
        """Put what goes wrong down to this key, or to one item of its list."""
        try:
            yield
        except Mistake:
            raise
        except BadInput as error:
            raise Mistake(self._spot_of(key), str(error), item) from error

    def fail(self, key: str, cause: str) -> NoReturn:
        raise Mistake(self._spot_of(key), cause)

    def insist(self, holds: object, key: str, cause: str) -> None:
        """For a mistake that does not keep the rest from being read."""
        if not holds:
            with apart():
                self.fail(key, cause)

    def at_most(self, key: str, limit: int, count: int, things: str) -> None:
        with self.at(key):
            at_most(limit, count, things)

    def allow(self, *keys: str) -> None:
        """Refuse other keys, because a misspelt one would silently change the answer."""
        known, seen = set(map(slug, keys)), set()
        for name in self.values:
            self.insist(slug(name) not in seen, name, "given twice")
            seen.add(slug(name))
            if slug(name) not in known:
                near = near_miss(name, keys)
                meant = self._spot_of(near) if near and near not in self else None
                with apart():
                    raise Mistake(self._spot_of(name), f"unknown key; {expected(name, keys)}", meant=meant)

    def raw(self, key: str, default: Any = None) -> Any:
        if key in self.values:
            found = [self.values[key]]
        else:
            found = [value for name, value in self.values.items() if slug(name) == slug(key)]
        if len(found) > 1:
            self.fail(key, "given twice")
        if not found and default is None:
            self.fail(key, "missing")
        return found[0] if found else default

    def text(self, key: str, default: str | None = None) -> str:
        return self._as_text(key, self.raw(key, default))

    def texts(self, key: str, default: Collection[str] | None = None) -> tuple[str, ...]:
        return tuple(self._as_text(key, item, index) for index, item in enumerate(self._items(key, default)))

    def words(self, key: str) -> list[str]:
        """Of a list or a line, with spaces, commas or semicolons between them."""
        return re.findall(r"[^\s,;]+", " ".join(self.texts(key)))

    def each(self, key: str, read: Callable[[str], T], default: Collection[str] | None = None) -> tuple[T, ...]:
        """What each text of a list stands for."""
        found = []
        for index, item in enumerate(attempt(lambda: self._items(key, default), list[Any]())):
            with apart(), self.at(key, index):
                found.append(read(self._as_text(key, item, index)))
        return tuple(found)

    def known(self, names: Collection[str], kind: str) -> list[tuple[str, str]]:
        """Each key, with the one of the `names` that it spells."""
        found = []
        for key in self.values:
            with apart(), self.at(key):
                found.append((key, one_of(key, names, kind)))
        return found

    def parsed(self, key: str, parse: Callable[[str], T]) -> T:
        with self.at(key):
            return parse(self.text(key))

    def name(self, key: str, known: Collection[str], default: str | None = None) -> str:
        text = self.text(key, default)
        with self.at(key):
            return text if text == default else one_of(text, known, key)

    def flag(self, key: str, default: bool | None = None) -> bool:
        value = self.raw(key, default)
        if not isinstance(value, bool):
            self.fail(key, f"expected true or false, not {value!r}")
        return value

    def number(self, key: str, default: int | None = None) -> Fraction:
        value = self.raw(key, default)
        with self.at(key):
            return parse_number(str(value))

    def whole(self, key: str, default: int | None = None) -> int:
        value = self.raw(key, default)
        with self.at(key):
            return parse_whole(str(value))

    def within(self, key: str, least: int, most: int, default: int | None = None) -> int:
        """A whole number. The default need not be in the range."""
        number = self.whole(key, default)
        if key in self and not least <= number <= most:
            self.fail(key, f"expected {least} to {most}, not {number}")
        return number

    def section(self, key: str) -> "Section":
        return _as_section(self._spot_of(key), self.raw(key, {}))

    def part(self, key: str) -> "Section":
        """A section on which nothing else depends."""
        return attempt(lambda: self.section(key), Section({}))

    def sections(self, key: str) -> list["Section"]:
        value, spot = self.raw(key, []), self._spot_of(key)
        if not isinstance(value, list):
            self.fail(key, "expected a list of tables")
        return [_as_section(spot.at(index), item) for index, item in enumerate(value)]

    def _items(self, key: str, default: Collection[str] | None) -> list[Any]:
        value = self.raw(key, None if default is None else list(default))
        return value if isinstance(value, list) else [value]

    def _as_text(self, key: str, value: Any, *item: int) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise Mistake(self._spot_of(key), f"expected text, not {value!r}", item)
        return str(value).strip()

    def _spelt(self, key: str) -> str:
        return key if key in self.values else next((name for name in self.values if slug(name) == slug(key)), key)

    def _spot_of(self, key: str) -> Spot:
        name = self._spelt(key)
        return self.inherited.get(name) or self.spot.at(name)


def check_format(data: Section) -> None:
    if (version := data.whole("format", FORMAT)) > FORMAT:
        cause = f"format {version} comes from a newer Hexsight; this one reads format {FORMAT}"
        raise Mistake(data.spot, cause, item=("format",))


def _as_section(spot: Spot, value: Any) -> Section:
    if not isinstance(value, dict):
        raise Mistake(spot, f"expected a table, not {value!r}")
    return Section(value, spot)


def _syntax_mistake(file: Path | None, text: str, complaint: str) -> Mistake:
    """The parser says where it stopped, and the slips that people often make say why."""
    lines, at = text.rstrip().split("\n"), re.search(r"at line (\d+)", complaint)
    line = min(int(at[1]), len(lines)) if at else len(lines)
    bare = re.sub(r'"[^"]*"|#.*', "", lines[line - 1][:LONGEST_LINE])
    advice = next((f"; {advice}" for slip, advice in _SLIPS.items() if re.search(slip, bare)), "")
    return Mistake(Spot(file), f"not valid TOML: {complaint}{advice}", line=line)
