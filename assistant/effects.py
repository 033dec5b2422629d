"""The columns of a Terrain Effects Chart."""

from dataclasses import dataclass

from assistant.facts import Need, chart_key

COST, SHIFT, MULTIPLIER = "cost", "shift", "multiplier"
RANGES = {COST: (0, 12), SHIFT: (0, 12), MULTIPLIER: (1, 12)}


@dataclass(frozen=True)
class Effect:
    name: str
    title: str
    kind: str
    question: str
    """With {} for the terrain."""
    aliases: tuple[str, ...] = ()
    """Other headings that a pasted chart may give it."""
    parts: tuple[str, ...] = ("terrains", "hexsides", "routes")
    """The parts of the legend that have a cell in it."""
    without: tuple[str, ...] = ()
    """Rows that have none, since the rules say all that there is to say."""
    like: str = ""
    """The column that stands in for it in a typed position."""

    def need(self, name: str) -> Need:
        least, most = RANGES[self.kind]
        text = f"Terrain Effects Chart: {self.question.format(name)}"
        return Need(chart_key(name, self.name), text, "number", least=least, most=most)


USUAL = (
    Effect(
        "move",
        "Move",
        COST,
        "how many movement points does {} cost?",
        ("movement", "movement points", "movement cost", "mp", "mps", "mp cost", "cost"),
    ),
    Effect(
        "shift",
        "Shift",
        SHIFT,
        "how many columns does {} shift?",
        ("shifts", "combat", "combat shift", "column shift", "shift left", "combat effect"),
        ("terrains", "hexsides"),
    ),
)
