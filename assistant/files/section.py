"""Reading TOML that people type: forgiving about spelling, and exact about where a mistake is."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, NoReturn, Self

from assistant.errors import BadInput, reading


def slug(text: str) -> str:
    """A name as the files spell it: lower-case words joined by hyphens."""
    return re.sub(r"[\s_]+", "-", text.strip().lower())


def key_for(title: str) -> str:
    """A title as the name of a fact: "30/9 artillery" is "30-9-artillery"."""
    return "-".join(re.findall(r"[a-z0-9]+", title.lower()))


def one_of(text: str, known: Collection[str], kind: str) -> str:
    for name in known:
        if slug(name) == slug(text):
            return name
    raise BadInput(f"unknown {kind} {text!r}; expected {', '.join(known) or 'none'}")


def parse_number(text: str) -> Fraction:
    """0.5, "1/2", "½" and "0,5" are all a half."""
    plain = re.sub(r"(?<=\d)(?=[¼-¾⅓⅔])", " ", text)
    plain = unicodedata.normalize("NFKC", plain).replace("\u2044", "/").replace(",", ".")
    if not re.fullmatch(r"\s*\d{1,30}(\.\d{1,30}|( \d{1,9})?/[1-9]\d{0,8})?\s*", plain):
        raise BadInput(f"expected a number of 0 or more, not {text!r}")
    return sum(map(Fraction, plain.split()), Fraction())


@dataclass(frozen=True)
class Section:
    """A TOML table. Its keys match in any letter case, and a getter with no default requires its key."""

    values: dict[str, Any]
    path: str = ""

    @classmethod
    def load(cls, file: Path) -> Self:
        return cls.parse(file.read_bytes())

    @classmethod
    def parse(cls, content: bytes) -> Self:
        try:
            values = tomllib.loads(content.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            raise BadInput("not UTF-8 text; save it as UTF-8") from error
        except (ValueError, RecursionError) as error:
            raise BadInput(f"not valid TOML: {error}") from error
        if not values:
            raise BadInput("the file is empty")
        return cls(values)

    def __contains__(self, key: str) -> bool:
        return any(slug(name) == slug(key) for name in self.values)

    def __iter__(self) -> Iterator[str]:
        return iter(self.values)

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        with reading(self._path_to(key)):
            yield

    def fail(self, key: str, cause: str) -> NoReturn:
        raise BadInput(f"{self._path_to(key)}: {cause}")

    def allow(self, *keys: str) -> None:
        """Refuse other keys, because a misspelt one would silently change the answer."""
        for name in self.values:
            if slug(name) not in map(slug, keys):
                self.fail(name, f"unknown key; expected {', '.join(keys)}")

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
        value = self.raw(key, None if default is None else list(default))
        return tuple(self._as_text(key, item) for item in (value if isinstance(value, list) else [value]))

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
        number = self.number(key, default)
        if number.denominator != 1:
            self.fail(key, f"expected a whole number, not {number}")
        return int(number)

    def section(self, key: str) -> "Section":
        return self._as_section(key, self.raw(key, {}))

    def sections(self, key: str) -> list["Section"]:
        value = self.raw(key, [])
        if not isinstance(value, list):
            self.fail(key, "expected a list of tables")
        return [self._as_section(f"{key}[{number}]", item) for number, item in enumerate(value, 1)]

    def _as_section(self, key: str, value: Any) -> "Section":
        if not isinstance(value, dict):
            self.fail(key, f"expected a table, not {value!r}")
        return Section(value, self._path_to(key))

    def _as_text(self, key: str, value: Any) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int):
            self.fail(key, f"expected text, not {value!r}")
        return str(value).strip()

    def _path_to(self, key: str) -> str:
        return f"{self.path}.{key}" if self.path else key
