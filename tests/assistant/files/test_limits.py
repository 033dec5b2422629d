"""Files past each limit are refused by name, and one of ten times the largest game is read, all within a gigabyte."""

import json
import subprocess
import sys
import zlib
from contextlib import closing
from itertools import pairwise, product
from string import ascii_uppercase

import pytest

from assistant.errors import BadInput
from assistant.files.bounds import check_shape
from assistant.files.catalog import find_game, find_scenario
from assistant.files.copies import Copy
from assistant.files.journal import Journal
from assistant.files.mistakes import Mistake, Spot
from assistant.limits import LARGEST_ROW, MOST_ORDERS
from assistant.mail.letter import parse_letter
from assistant.mail.replay import as_facts, check_facts
from assistant.match import Match
from tests.assistant.files.test_journal import run_sql
from tests.faults.scenes import on_linux, started
from tests.support.added_games import MAP, SCENARIO, write_example

NAMES = list(map("".join, product(ascii_uppercase, repeat=2)))
HEAD = 'game = "objective-moscow"\nscenario = "contemporary-campaign"\n'
UNIT = 'nation = "soviet", type = "armor", factors = "3-3-5"'


def sheets(count, last):
    listed = ", ".join(f'{{ first = "{name}0101", last = "{name}{last}" }}' for name in NAMES[:count])
    return f"[map]\nsheets = [{listed}]\n"


def units(labels):
    return "[units]\n" + "".join(f'u{number} = {{ {UNIT}, hex = "{label}" }}\n' for number, label in enumerate(labels))


def add(file, text):
    file.write_text(file.read_text("utf-8") + text, "utf-8")


def check_in_a_gigabyte(*paths):
    command = ["prlimit", "--data=1000000000", sys.executable, "-m", "hexsight", "check", *paths]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert "Traceback" not in checked.stderr
    return checked


def past_the_limits(folder):
    """Each position or game's folder, with its refusal."""
    positions = {
        "a" + ".a" * 200_000 + " = 1": "nested too deeply: the limit is 16",
        "a = " + "[" * 100_000: "nested too deeply: the limit is 16",
        "".join(f"[t{number}]\n" for number in range(400_000)): "too many tables and lists: the limit is 300,000",
        'a = "' + '\\"' * 400_000: "not valid TOML",
        sheets(600, "9999"): "too many hexes: the limit is 120,000",
        sheets(600, "0202"): "too many sheets: the limit is 64",
        sheets(2, "9999") + f"overlaps = {['AA0199/AB0101'] * 999}": "too many seams and overlaps: the limit is 256",
        "[units]\n" + "".join(f"u{number} = 1\n" for number in range(20_001)): "too many units: the limit is 20,000",
        f"[mix]\na = '{'1-1-1 x999, ' * 50_000}'": "too many counters: the limit is 20,000",
        "[mix]\n" + "".join(f"a{number} = '1-1-1 x999'\n" for number in range(999)): "too many counters",
        "".join(f"k{number} = 1\n" for number in range(5000)) + "#" * 4_000_000: "stopped after 1,000 mistakes",
    }
    for number, (text, cause) in enumerate(positions.items()):
        (file := folder / f"{number}.toml").write_text(HEAD + text)
        yield file, cause
    with (file := folder / "sparse.toml").open("wb") as out:
        out.truncate(3_000_000_000)
    yield file, "it is larger than the limit of 10 MB"

    force = '[[forces]]\nid = "f{}"\nname = "F"\nnation = "{}"\nturn = 2\nzone = {{ text = "x", edge = "top" }}\n'
    force += 'units = [{{ type = "infantry", factors = "1-1-1", count = 999 }}]\n'
    for count, cause in ((21, "too many units in the scenario: the limit is 20,000"), (1001, "too many forces")):
        game = write_example(folder / f"forces-{count}")
        nation = (game / SCENARIO).read_text("utf-8").split('nation = "')[1].split('"')[0]
        add(game / SCENARIO, "".join(force.format(number, nation) for number in range(count)))
        yield game, cause
    for count, cause in (
        (13, "too many hexes in its maps together"),
        (101, "too many files in maps/"),
    ):
        game = write_example(folder / f"maps-{count}")
        for number in range(count):
            (game / MAP).with_stem(f"m{number}").write_text('source = "x"\n[map]\nfirst = "0101"\nlast = "9999"\n')
        yield game, cause


@pytest.mark.slow
@on_linux
def test_a_file_past_a_limit_is_refused_by_name(tmp_path):
    causes = dict(past_the_limits(tmp_path))
    checked = check_in_a_gigabyte(*causes)
    lines = (checked.stdout + checked.stderr).splitlines()
    for path, cause in causes.items():
        assert any(str(path) in line and cause in line for line in lines), (path, cause)


@pytest.mark.slow
@on_linux
def test_a_position_of_80000_hexes_and_12000_units_is_read(tmp_path):
    labels = [f"{name}{column:02}{row:02}" for name in NAMES[:40] for column in range(1, 41) for row in range(1, 52)]
    overlaps = [f"{one}2051/{other}2001" for one, other in pairwise(NAMES[:40])]
    board = f"{sheets(40, '4051')}overlaps = {overlaps}\nhexes.rough = {json.dumps(labels)}\n"
    (file := tmp_path / "large.toml").write_text(HEAD + board + units(labels[:12_000]))
    assert check_in_a_gigabyte(file).returncode == 0


def test_brackets_and_dots_in_words_and_remarks_are_not_nesting():
    busy = "[{a.a" * 20
    check_shape(f'# {busy}\na = "\\"{busy}"\nb = \'{busy}\'\nc = \'\'\'\n\'{busy}\'\'\'\nd = """\n"{busy}""""\n')
    with pytest.raises(BadInput, match="nested too deeply"):
        check_shape(f'a = """x"""" # "\nb = {"[" * 17}')


def test_a_copy_and_a_letter_have_the_same_limits(home):
    (copy := Copy(*find_scenario("yugoslavia"), home)).folder.mkdir(parents=True)
    copy.file.write_text(sheets(65, "0202"))
    with pytest.raises(BadInput, match=r"copy\.toml: .*too many sheets"):
        copy.facts()
    facts = as_facts({f"sheet/{name}": (f"{name}0101", f"{name}0202", "even") for name in NAMES})
    with pytest.raises(BadInput, match="too many sheets"):
        check_facts(find_game("objective-moscow"), facts)
    with pytest.raises(BadInput, match="too many orders: the limit is 20,000"):
        parse_letter(f"letter = 1\norders = [{'{},' * (MOST_ORDERS + 1)}]\n[end]".encode())


def test_a_saved_game_is_not_inflated_without_end(home):
    bomb = zlib.compress(b" " * (LARGEST_ROW + 1) + b"{}", 1)
    run_sql(file := started(home), f"UPDATE snapshots SET state = x'{bomb.hex()}'")
    with closing(Journal(file)) as journal, pytest.raises(BadInput, match="far larger than any game's"):
        journal.state()


def test_a_complaint_does_not_quote_a_megabyte():
    assert len(str(Mistake(Spot(), f"expected text, not {[0] * 10**5}"))) < 2000


def test_a_game_is_not_started_on_a_copy_that_lacks_its_hexes(home):
    (copy := Copy(*find_scenario("ossel"), home)).folder.mkdir(parents=True)
    copy.file.write_text('[map]\nfirst = "0101"\nlast = "0202"\n')
    with pytest.raises(BadInput, match="your copy's map has no hex"):
        Match.start(home / "game.hexsight", copy.game, copy.scenario, home)
    assert not (home / "game.hexsight").exists()
