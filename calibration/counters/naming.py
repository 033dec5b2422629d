"""Where the naming of a copy's faces stands, and what the owner can do about it."""

import io
from collections.abc import Iterable
from functools import cached_property

from PIL import Image, ImageOps

from assistant.errors import reading
from assistant.facts import Facts
from assistant.files.copies import Copy
from assistant.units import Face
from calibration.counters.colours import ground
from calibration.counters.factors import Question, questions
from calibration.counters.order import order_of
from calibration.counters.pool import SKIPPED, Answer, Cut, Kind, Pool
from calibration.counters.proposals import Proposals
from calibration.faces import MARKER


class Naming:
    """Like its pool, it is as the copy was when it was made."""

    def __init__(self, copy: Copy, facts: Facts) -> None:
        self.pool, self.order, self._facts = Pool(copy), order_of(copy, facts), facts

    @cached_property
    def proposals(self) -> Proposals:
        return Proposals(self.pool, self.order, lambda kind: ground(self.picture(kind.cuts[0])))

    @cached_property
    def questions(self) -> list[Question]:
        return questions(self.pool, self.order, self._facts)

    @property
    def counted(self) -> list[Question]:
        """The mixes that are not known, but that the named backs give."""
        return [question for question in self.questions if question.counted and not question.known]

    @property
    def lacking(self) -> list[Face]:
        """The scenario's faces of which the copy has no picture."""
        return [face for face in self.order.needed if face.key not in self.pool.pictured]

    @property
    def standing(self) -> str:
        needed, unknown = len(self.order.needed), sum(not question.known for question in self.questions)
        parts = [f"{needed - len(self.lacking)} of {needed} faces pictured"]
        parts += [f"{len(self.pool.waiting)} to name"] * bool(self.pool.waiting)
        return ", ".join(parts + [f"{unknown} without factors"] * bool(unknown))

    def label(self, answer: Answer) -> str:
        return self.order.game.name(answer) if isinstance(answer, Face) else answer.capitalize()

    def meant_by(self, text: str) -> Answer:
        return {MARKER: MARKER, "skip": SKIPPED}.get(text.strip().lower()) or self.order.meant_by(text)

    def run_before(self, number: int | None = None) -> dict[Kind, Answer]:
        """The proposals for the faces before this one, or for all."""
        return {kind: answer for kind, answer in self.proposals.run.items() if number is None or kind.number < number}

    def turn(self, cuts: Iterable[Cut], quarters: int) -> None:
        """Clockwise."""
        turned = {}
        for cut in cuts:
            self.picture(cut).rotate(-90 * quarters, expand=True).save(file := io.BytesIO(), "PNG")
            turned[cut] = file.getvalue()
        self.pool.repaint(turned)

    def picture(self, cut: Cut) -> Image.Image:
        with reading(self.pool.path(cut)), Image.open(self.pool.path(cut)) as image:
            upright = ImageOps.exif_transpose(image).convert("RGBA")
        return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")
