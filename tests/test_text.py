import pytest

from searchkit import InputError, text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_common_encodings(encoding):
    assert text.read_text("Zoë's maze".encode(encoding)) == "Zoë's maze"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "maze", ["", "4", "S.G\n", "S·G\n", "S█G\n.·.\n", "⬛⬛\nSG\n", "北京 上海 3"]
)
def test_a_few_symbols_are_not_taken_for_prose_in_another_script(maze, encoding):
    assert text.read_text(maze.encode(encoding)) == maze


@pytest.mark.parametrize("data", [b"S.\x81\x8dG", b"S\0.\0G\0", b"\0S\0.\0G"])
def test_bytes_of_no_known_encoding_are_refused(data):
    with pytest.raises(InputError, match=r"not text in .* with a byte-order mark"):
        text.read_text(data)


def test_what_cannot_be_read(tmp_path):
    for source in (tmp_path, tmp_path / "absent", "a\0b", 3):
        with pytest.raises(InputError, match="cannot read"):
            text.read_text(source)
    with pytest.raises(InputError, match="a workbook"):
        text.read_text(b"PK\x03\x04")


def test_a_file_beyond_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "MAX_BYTES", 2**20)
    with open(path := tmp_path / "huge", "wb") as file:
        file.truncate(text.MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 1 MiB"):
        text.read_bytes(path)
