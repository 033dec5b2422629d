"""How far a chart entry can be trusted, which a game's data tells in the words of its `source`."""

from enum import Enum

from assistant.facts import OWNER, Fact


class Source(Enum):
    """Each with the sign that marks its cells."""

    RULEBOOK = ""
    TRANSCRIPTION = "*"
    INFERRED = "†"
    OWNER = "•"

    @classmethod
    def of(cls, fact: Fact) -> "Source":
        if fact.source == OWNER:
            return cls.OWNER
        if "transcription" in fact.source.lower():
            return cls.TRANSCRIPTION
        return cls.INFERRED if fact.source.lower().startswith("inferred") else cls.RULEBOOK

    @property
    def is_unverified(self) -> bool:
        return self in (Source.TRANSCRIPTION, Source.INFERRED)


SIGNS = "".join(source.value for source in Source)
