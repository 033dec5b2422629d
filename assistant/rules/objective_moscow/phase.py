"""A phase in which a side does what it likes, in any order, until it says that it is done."""

from dataclasses import dataclass

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.rules.common.hooks import hooks
from assistant.rules.common.sequence import WithErrands


@dataclass(frozen=True)
class Phase(WithErrands):
    """Its second form has the verb "end-phase"."""

    is_phase = True

    def on_end_phase(self, play: Play, picks: Picked) -> None:
        play.check(hooks(play.now).left_undone(play.now))
        play.done()
