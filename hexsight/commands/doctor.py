import argparse
import json
from collections.abc import Iterator

from assistant.files.copies import data_folder
from hexsight import doctor
from hexsight.arguments import address
from hexsight.doctor import Finding

NEEDED = "data folder"
"""A game can be played without any of the others."""


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--camera", default="", metavar="SOURCE", help="try this source (default: the first webcam)")
    parser.add_argument("--bind", type=address, default="0.0.0.0", help="try multicast on this address alone")
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")


def run(options: argparse.Namespace) -> None:
    found = {}
    for name, finding in _findings(options):
        found[name] = {"ok": not finding.remedy, "text": finding.text, "remedy": finding.remedy}
        if not options.json:
            print(f"{'MEND' if finding.remedy else 'ok':4}  {name:11}  {finding.text}", flush=True)
            if finding.remedy:
                print(f"{'':19}{finding.remedy}")
    if options.json:
        print(json.dumps({"checks": [{"name": name, **fields} for name, fields in found.items()]}))
    if not found[NEEDED]["ok"]:
        raise SystemExit(1)


def _findings(options: argparse.Namespace) -> Iterator[tuple[str, Finding]]:
    """One at a time, since some take seconds."""
    from hexsight.host.announcing import addresses_for

    yield NEEDED, doctor.data_folder(data_folder())
    yield "display", doctor.display()
    yield "camera", doctor.camera(options.camera)
    yield "multicast", doctor.multicast(addresses_for(options.bind))
