import pytest

from searchkit import InputError, text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_common_encodings(encoding):
    assert text.read_text("Zoë's maze".encode(encoding)) == "Zoë's maze"


def test_what_cannot_be_read(tmp_path):
    for source in (tmp_path, tmp_path / "absent", "a\0b", 3):
        with pytest.raises(InputError, match="cannot read"):
            text.read_text(source)
    with pytest.raises(InputError, match="a workbook"):
        text.read_text(b"PK\x03\x04")


def test_a_file_beyond_the_limit_is_refused(tmp_path):
    with open(path := tmp_path / "huge", "wb") as file:
        file.truncate(text.MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 512 MiB"):
        text.read_bytes(path)
