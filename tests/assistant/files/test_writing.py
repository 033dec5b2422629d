import pytest

from assistant.errors import BadInput
from assistant.files.writing import all_or_nothing, replace_file, replace_files


def tree(folder):
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def changes(tmp_path):
    (tmp_path / "kept").write_bytes(b"old")
    (tmp_path / "gone").write_bytes(b"old")
    return {tmp_path / "kept": b"new", tmp_path / "gone": None, tmp_path / "a/b/fresh": b"new"}


def test_many_files_change_together(tmp_path, changes):
    replace_files(changes)
    assert tree(tmp_path) == {"kept": b"new", "a": False, "a/b": False, "a/b/fresh": b"new"}


def test_one_file_that_cannot_be_written_leaves_all_as_they_were(tmp_path, changes):
    before = tree(tmp_path)
    with pytest.raises(OSError, match="kept"):
        replace_files(changes | {tmp_path / "kept" / "under-a-file": b""})
    assert tree(tmp_path) == before


def test_a_later_failure_takes_back_whatever_the_block_wrote(tmp_path, changes):
    before = tree(tmp_path)
    with pytest.raises(BadInput), all_or_nothing(*changes, tmp_path / "facts"):
        replace_files(changes)
        replace_file(tmp_path / "facts", b"new")
        raise BadInput("too late")
    assert tree(tmp_path) == before
