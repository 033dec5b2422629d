"""The tool that saves a game's after-action report, and the file at the route that it answers with."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from assistant.match import Match
from assistant.report import report
from hexsight.host.games.shelf import file_stem
from protocol.messages import Download
from protocol.prompts import Form

TOOL = Form("report", "Save the after-action report")
ALLOWED = "style-src 'unsafe-inline'"


def download(table_id: str) -> Download:
    return Download(f"{file_stem(table_id)}-report.html", f"/games/{quote(table_id, safe='')}/report")


def make_report(file: Path, home: Path, players: Sequence[tuple[str, str]]) -> str:
    """A long game takes seconds, so this reads the file for itself, away from the host's loop."""
    with closing(Match.open(file, home)) as match:
        return report(match, players)
