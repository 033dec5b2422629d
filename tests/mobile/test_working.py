from mobile.panels.working import working_card, working_line
from protocol.prompts import Working

COLUMNS = ("6-1", "7-1, 8-1, 9-1")


def test_a_fraction_is_kept_and_a_long_heading_is_shortened_on_the_card():
    shown = Working("Attack", 49.5, 6, (), columns=COLUMNS, column=1)
    assert working_line(shown) == "Attack 49.5 · Defense 6 · Column 7-1, 8-1, 9-1"
    assert "7-1 to 9-1" in repr(working_card(shown))


def test_a_defense_is_left_out_only_where_the_column_does_not_wait_for_it():
    assert working_line(Working("Strike", 3, None, (), columns=COLUMNS, column=0)) == "Attack 3 · Column 6-1"
    assert working_line(Working("Attack", 3, None, ())) == "Attack 3 · Defense ?"
