import platformdirs
import pytest

from mobile.files import harmless, save


def test_a_saved_file_never_replaces_another(tmp_path, monkeypatch):
    downloads = tmp_path / "Downloads"
    monkeypatch.setattr(platformdirs, "user_downloads_path", lambda: downloads)
    assert save("report.html", b"first") == f"Saved as report.html in {downloads}."
    assert "report (2).html" in save("../report.html", b"second")
    assert {file.name: file.read_bytes() for file in downloads.iterdir()} == {
        "report.html": b"first",
        "report (2).html": b"second",
    }


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("Überfall, turn 3.pdf", "Überfall, turn 3.pdf"),
        ("../../.profile", "profile"),
        ("C:\\games\\kit.pdf", "kit.pdf"),
        ("a\x00b\n:c\u202e.pdf", "a_b__c_.pdf"),
        ("..", "download"),
        ("", "download"),
        ("NUL.html", "_NUL.html"),
        ("x" * 999 + ".pdf", "x" * 50 + ".pdf"),
    ],
)
def test_any_name_is_made_harmless(name, safe):
    assert harmless(name) == safe
