import io
import random
import stat
import struct
import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from assistant.errors import BadInput
from assistant.files.archives import MOST_BYTES, MOST_ENTRIES, open_archive

LISTED, END = b"PK\x01\x02", b"PK\x05\x06"


def zipped(entries, method=ZIP_DEFLATED):
    file = io.BytesIO()
    with ZipFile(file, "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return file.getvalue()


def altered(content, record, offset, form, *values):
    changed = bytearray(content)
    struct.pack_into(form, changed, content.rindex(record) + offset, *values)
    return bytes(changed)


def unpacked(source):
    with open_archive(source) as archive:
        return {name: archive.read(name) for name in archive.sizes}


def test_files_are_read_from_a_path_or_from_bytes_and_folders_are_left_out(tmp_path):
    files = {"copy.toml": b"format = 1", "counters/4..2 ½.png": random.Random(1).randbytes(6_000_000)}
    (tmp_path / "a.zip").write_bytes(content := zipped({"counters/": b"", **files}))
    assert unpacked(content) == unpacked(tmp_path / "a.zip") == files
    with open_archive(content) as archive, pytest.raises(BadInput, match=r"has no map\.board"):
        archive.read("map.board")


@pytest.mark.parametrize(
    "name", ["/a", "../a", "a/../../b", "a/.. /b", "..\\a", "a\\b", "C:a", "C:/a", "//b/c/a", "../"]
)
def test_a_path_that_could_leave_the_folder_is_refused(name):
    with pytest.raises(BadInput, match="could leave the folder"):
        unpacked(zipped({"fine": b"", name: b""}))


def test_links_encryption_other_packing_and_twins_are_refused():
    link = ZipInfo("counters")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    for content, cause in [
        (zipped({link: b".."}), "is a link"),
        (altered(zipped({"a": b"a"}), LISTED, 8, "<H", 1), "is encrypted"),
        (zipped({"a": b"a"}, ZIP_BZIP2), "usual deflate"),
        (zipped({"one": b"", "two": b""}).replace(b"two", b"one"), "there twice"),
    ]:
        with pytest.raises(BadInput, match=cause):
            unpacked(content)


def test_too_large_an_archive_is_refused_before_any_is_read():
    content = altered(zipped({"a": b"ab", "b": b""}), LISTED, 24, "<I", MOST_BYTES - 1)
    with pytest.raises(BadInput, match="unpacked size is 500 MB, and the limit is 500"), open_archive(content):
        pass


@pytest.mark.parametrize("count", [MOST_ENTRIES + 1, 50 * MOST_ENTRIES])
def test_too_many_entries_are_refused_though_the_archive_states_one(count):
    one = zipped({"a": b""})
    start, end = one.index(LISTED), one.index(END)
    many = altered(one[:start] + one[start:end] * count + one[end:], END, 12, "<I", (end - start) * count)
    with pytest.raises(BadInput, match="limit is 20,000"):
        unpacked(many)


@pytest.mark.parametrize("stated", [10, 30_000_001])
def test_an_entry_that_lies_about_its_size_is_refused_and_not_inflated_beyond_it(stated):
    content = altered(zipped({"a": bytes(30_000_000)}), LISTED, 24, "<I", stated)
    tracemalloc.start()
    with pytest.raises(BadInput, match="not the size that the archive says"):
        unpacked(content)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2 * stated + 5_000_000


def test_damage_anywhere_is_refused_or_harmless():
    files = {"é": b"some text " * 20}
    content = zipped(files)
    for at in range(len(content)):
        for damaged in (content[:at], content[:at] + bytes([content[at] ^ 0xFF]) + content[at + 1 :]):
            try:
                assert list(unpacked(damaged).values()) == list(files.values())
            except BadInput as error:
                assert "archive" in str(error)
