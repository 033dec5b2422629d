import pytest

from assistant.charts.pasted import read_chart
from assistant.charts.printed import find_chart
from assistant.charts.splitting import as_text
from assistant.errors import BadInput
from assistant.files.catalog import find_game

HEADER = ["Die", "-7", "-6,5", "-4,3", "-2", "-1", "0", "+1", "+2,3", "+4,5", "+6,8", "+9,11", "+12"]
GAME = find_game("yugoslavia")
ACTIVE = {key: fact.value for key, fact in GAME.charts.items() if key.startswith("table/active/")}
ROWS = [[str(die), *(ACTIVE[f"table/active/{die}/{column}"] for column in HEADER[1:])] for die in range(1, 7)]
AIR = [[str(die), *(str((die * 3 + column) % 10) for column in range(7))] for die in range(1, 7)]


def read(text, chart="active", game="yugoslavia"):
    return read_chart(as_text(text.encode()), find_game(game), find_chart(find_game(game), chart)).values


def joined(rows, separator=";", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def quoted(rows):
    return [[f'"{cell}"' for cell in row] for row in rows]


@pytest.mark.parametrize("separator", [",", ";", "\t", " ", "   ", ", ", " | "])
@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("die", [True, False])
def test_any_separator_with_or_without_the_header_and_the_die(separator, header, die):
    def cut(rows):
        return joined([row[not die :] for row in rows[not header :]], separator)

    assert read(cut([HEADER, *ROWS])) == read(cut(quoted([HEADER, *ROWS]))) == ACTIVE
    assert read(cut([["Die", *"ABCDEFG"], *AIR]), "soviet-air") == {
        f"table/soviet-air/{row[0]}/{column}": int(cell)
        for row in AIR
        for column, cell in zip("ABCDEFG", row[1:], strict=True)
    }


@pytest.mark.parametrize(
    "header",
    [
        "Die;-7;-6.5;-4.3;-2;-1;0;1;2.3;4.5;6.8;9.11;12",
        ";-7,00;-6,50;-4,30;-2,00;-1,00;0,00;1,00;2,30;4,50;6,80;9,11;12,00",
        "DR;-7;-65;-43;-2;-1;0;1;23;45;68;911;12",
        "Die;-7;-6;5;-4;3;-2;-1;0;1;2;3;4;5;6;8;9;11;12",
        "die roll;−7;–6,5;—4,3;\u20112;−1;0;'+1;=+2,3;+4,5;+6,8;+9,11;+12",
        "Die;≤ −7;−6 to −5;−4 to −3;−2;−1;0;+1;+2-3;+4/5;+6 to +8;+9 to +11;+12 or more",
        "Die;-7;#ERROR!;#ERROR!;-2;-1;0;1;#ERROR!;#ERROR!;#ERROR!;#ERROR!;12",
        "Würfel;-7;-6,5;-4,3;-2;-1;0;1;02.Mar;04.May;06.Aug;09.Nov;12",
    ],
)
def test_headings_that_a_spreadsheet_has_mangled(header):
    assert read(f"{header}\n{joined(ROWS)}") == ACTIVE


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + joined([HEADER, *ROWS], end="\r\n"),
        joined([HEADER, *ROWS], end="\r").upper(),
        "sep=;\n[7.63] Active Combat Results Table;;\n;;;\n" + joined([HEADER, *ROWS], end="\n\n").lower(),
        "Table 2, page 4 of the 1977 rules\nDie\n" + joined(ROWS, " ") + "Ae: attacker eliminated, as the rules say",
        joined([["", *row, "", ""] for row in [HEADER, *ROWS]]),
        joined([row[::-1] for row in [HEADER, *ROWS[::-1]]]),
        joined([[*HEADER, "Notes"], *([*row, "checked"] for row in ROWS)]),
        joined([HEADER, *ROWS[:3], HEADER, *ROWS[3:]], "\u00a0"),
        "".join(f"Die {row[0]}: {', '.join(row[1:])}\n" for row in ROWS),
    ],
)
def test_tables_as_people_save_them(text):
    assert read(text) == ACTIVE


def test_some_rows_some_columns_and_gaps():
    assert read("5 ? ? ? ? ? ? ? ? ? ? ? De") == read("Die,+12\n5,de") == {"table/active/5/+12": "De"}
    assert read("4,,,3,,,,\n6,1.0,,,,,,", "nato-air") == {"table/nato-air/4/C": 3, "table/nato-air/6/A": 1}
    assert read("Die,9-Jan,Oct-19,20-29,30-39,40+\n6,Safe,?,?,?,?", "commando", "dmz") == {
        "table/commando/6/1-9": "safe"
    }


@pytest.mark.parametrize("half", ["1/2", "½", "0,5", "0.5", "½ MP"])
@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_the_terrain_chart(half, separator):
    half = f'"{half}"' if separator in half and separator == "," else half
    rows = [["Terrain", "Movement Points", "Combat"], ["ROAD", half], ["River Hexside", "+3", "2L"]]
    rows += [["Town", "1½", "no effect"], ["Mountain", "6", "3"], ["impassable", "P", "?"]]
    expected = {"road/move": 0.5, "river/move": 3, "river/shift": 2, "town/move": 1.5, "town/shift": 0}
    expected = {f"chart/{key}": value for key, value in (expected | {"impassable/move": "prohibited"}).items()}
    assert read(joined(rows, separator), "terrain") == read(joined(rows[1:], separator), "terrain") == expected
    assert read(joined(rows[1:2], separator), "terrain") == {"chart/road/move": 0.5}


def test_figures_and_a_table_of_one_column():
    expected = {"figure/soviet-20kt": 3, "figure/soviet-50kt": 2}
    assert read("Nuclear weapons\nSoviet 20kt 3\nsoviet 50kt available 2", "figures", "bundeswehr") == expected
    assert read("1\n2\n4\n6\n8\n9", "air-supremacy", "bundeswehr")["table/air-supremacy/6/points"] == 9


@pytest.mark.parametrize(
    ("chart", "text", "cause"),
    [
        ("active", joined(row[1:] for row in ROWS[:3]), "line 1: this is 3 of the 6 rows, and nothing says which"),
        ("active", joined([HEADER, ROWS[0], ROWS[1][:-1]]), "line 3: row 2 has 11 cells for 12 columns"),
        ("active", joined([[*ROWS[0], "De"]], " "), "line 1: row 1 has 13 cells for 12 columns"),
        ("active", joined(ROWS).replace("Br", "8r", 1), "line 1: die 1, column -2: unknown result '8r'"),
        ("active", joined([*ROWS, ROWS[0]]), "line 7: line 1 has given row 1 already"),
        ("active", joined([["7", *ROWS[0][1:]]]), "line 1: .*die roll"),
        ("active", "Mobile Table\n" + joined(ROWS), "line 1: the title says Mobile"),
        ("active", "Die;+12;+13\n1;De;De", "line 1: unknown column '\\+13'"),
        ("active", "Die;+12;12\n1;De;De", "line 1: two columns have the same heading"),
        ("active", "nothing of the kind", "no line is a row"),
        ("active", "", "no line is a row"),
        ("soviet-air", "4 0 0 0 0 0 0", "line 1: row 4 has 6 cells for 7 columns"),
        ("soviet-air", joined(row[:-1] for row in AIR), "line 1: row 1 has 6 cells for 7 columns"),
        ("soviet-air", "4 0 0 0 – 0 0 0", "line 1: die 4, column D: expected a number"),
        ("terrain", "clear,1,0\nroad,0,5", "line 2: road has no shift, but '5' is there"),
        ("terrain", "town,0,5,2", "line 1: row town has 3 cells for 2 columns; a half is safest as 1/2"),
        ("terrain", "clear;1;0\nroad;02-Jan", "line 2: road, move: expected a number"),
        ("terrain", "clear 1 0\nswamp 3 2", "line 2: unknown row 'swamp'"),
        ("terrain", "town 1", "line 1: row town has 1 cells for 2 columns"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named_with_its_line(chart, text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text, chart)


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16", 1), ("utf-16-le", 2)])
def test_another_encoding_is_refused(encoding, line):
    with pytest.raises(BadInput, match=f"line {line}: not UTF-8"):
        as_text("clear;1;0\nroad;½".encode(encoding))
