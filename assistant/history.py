"""A game as it was. The journal's patches give each past state, so no rule is run again to reach it."""

from dataclasses import replace

from assistant.errors import BadInput
from assistant.match import Match
from assistant.views import LOG_ENTRIES, position_view
from protocol.views import View


def past_view(match: Match, revision: int, reader: str) -> View:
    """As a spectator saw it, with the log lines meant for `reader`. The map is drawn as it is known today."""
    if not 0 <= revision <= match.revision:
        raise BadInput(f"this game has steps 0 to {match.revision}, not {revision}")
    position = replace(match.position, state=match.journal.state(revision))
    return position_view(position, match.journal.newest(LOG_ENTRIES, revision), "", reader)
