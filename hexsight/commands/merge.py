import argparse
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from assistant.errors import BadInput, reading
from assistant.files.copies import data_folder
from calibration.sharing.comparing import BOTH, MAP, MINE, THEIRS, Plan, compare
from calibration.sharing.merging import CHOSEN, conflict_text, merge, summary
from calibration.sharing.shared_file import Shared, read_shared
from calibration.sharing.wording import GROUPS

ALL = "all"


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a copy that `hexsight share` or the app has exported")
    many: dict[str, Any] = {"action": "extend", "nargs": "+", "default": [], "metavar": "WHICH"}
    which = f"a conflict's id, a group ({', '.join(GROUPS)}), or `all` for all but the map"
    parser.add_argument("--mine", help=f"keep yours: {which}", **many)
    parser.add_argument("--theirs", help="take theirs; taking their map drops your hexes and calibration", **many)
    parser.add_argument("--both", help="`map`: the same numbers mean the same hexes, so merge them", **many)
    parser.add_argument("--dry-run", action="store_true", help="show what would happen, and change nothing")
    parser.add_argument("--json", action="store_true", help="print that as JSON")


def run(options: argparse.Namespace) -> None:
    choices, shared = _choices(options), _read(options.file)
    with reading(options.file):
        plan = compare(shared, data_folder(), choices)
    _check_choices(plan)
    if merges := not (options.dry_run or plan.open):
        merge(plan)
    print(json.dumps(_as_json(shared, plan, merges)) if options.json else "\n".join(_lines(plan, merges)))
    if plan.open and not options.dry_run:
        first = plan.open[0]
        ways = " or ".join(f"--{choice} {first.id if first.group == MAP else ALL}" for choice in first.choices)
        raise BadInput(f"{options.file}: nothing is merged until each conflict is decided, as by {ways}")


def _read(file: Path) -> Shared:
    with reading(file):
        shared = read_shared(file, data_folder())
        if shared.holdings != shared.holdings.without_pictures():
            from calibration.sharing.pictures import check_pictures

            check_pictures(shared.holdings)
    return shared


def _choices(options: argparse.Namespace) -> dict[str, str]:
    choices: dict[str, str] = {}
    for choice in (MINE, THEIRS, BOTH):
        for which in getattr(options, choice):
            if choices.setdefault(which, choice) != choice:
                raise BadInput(f"{which} is given to both --{choices[which]} and --{choice}")
            if choice == BOTH and which.rpartition(":")[2] != MAP:
                raise BadInput(f"--both is only for a map, not for {which}")
    rest = choices.pop(ALL, "")
    return {group: rest for group in GROUPS if rest and group != MAP} | choices


def _check_choices(plan: Plan) -> None:
    """A misspelt id must not leave its conflict to `all`."""
    if not any(conflict.group == MAP for conflict in plan.open):
        for which in plan.choices.keys() - GROUPS.keys() - {conflict.id for conflict in plan.conflicts}:
            raise BadInput(f"--{plan.choices[which]}: there is no conflict {which!r}; --dry-run lists them")


def _lines(plan: Plan, merged: bool) -> list[str]:
    conflicts = (
        f"  {conflict.id} ({CHOSEN.get(plan.choice(conflict), 'to decide')}): {conflict_text(conflict)}"
        for conflict in plan.conflicts
    )
    return [*summary(plan), *conflicts, "Merged." if merged else "Nothing has changed."]


def _as_json(shared: Shared, plan: Plan, merged: bool) -> dict[str, Any]:
    conflicts = [asdict(conflict) | {"chosen": plan.choice(conflict) or None} for conflict in plan.conflicts]
    return {"game": shared.game.id, "merged": merged, "new": plan.new, "notes": plan.notes, "conflicts": conflicts}
