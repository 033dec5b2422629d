import pytest

from mobile.headings import broken


@pytest.mark.parametrize(
    ("heading", "lines"), [("10-1+", "10-1+"), ("7-1, 8-1, 9-1", "7-1,\n8-1, 9-1"), ("+9-11", "+9\n-11")]
)
def test_a_heading_is_not_broken_inside_a_ratio(heading, lines):
    assert broken(heading) == lines
