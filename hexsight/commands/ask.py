import argparse
import json
from pathlib import Path

from hexsight.questions import answer, describe_questions


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("position", type=Path, help="a position file")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")
    describe_questions(parser)


def run(options: argparse.Namespace) -> None:
    answered = answer(options.position, options)
    print(json.dumps(answered.facts) if options.json else "\n".join(answered.lines))
