import argparse
import json
from dataclasses import asdict

from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy, data_folder
from calibration.readiness import gaps, verdict


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME[/SCENARIO]")
    parser.add_argument("--json", action="store_true", help="print every unknown hex, name and cell as JSON")


def run(options: argparse.Namespace) -> None:
    copy = Copy(*find_scenario(options.game), data_folder())
    found = gaps(copy, copy.setting())
    if options.json:
        listed = [asdict(gap) | {"step": gap.step} for gap in found]
        print(json.dumps({"game": copy.game.id, "scenario": copy.scenario.id, "gaps": listed}))
        return
    print(f"{copy.game.title}, {copy.scenario.title}: {verdict(found)}")
    for gap in found:
        print(f"\n{gap.title} ({len(gap.unknown)}): {gap.examples}\n  {gap.cost}\n  Step: {gap.step}")
