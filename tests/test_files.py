from pathlib import Path

import pytest

from minebrain import files


@pytest.fixture
def held_open(monkeypatch, tmp_path):
    """A file that cannot be replaced so many times, as on Windows while another program reads it."""

    def hold(times):
        refusals, replace = iter(range(times)), Path.replace

        def refusing(draft, path):
            if next(refusals, None) is not None:
                raise PermissionError
            return replace(draft, path)

        monkeypatch.setattr(Path, "replace", refusing)
        monkeypatch.setattr(files, "_PAUSES", (0, 0))
        (tmp_path / "file").write_bytes(b"old")
        return tmp_path / "file"

    return hold


def test_a_file_that_is_open_for_a_moment_is_replaced_afterwards(held_open):
    path = held_open(2)
    files.write_whole(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_file_that_stays_open_is_left_as_it_was_with_no_draft_beside_it(held_open):
    path = held_open(3)
    with pytest.raises(PermissionError):
        files.write_whole(path, b"new")
    assert [each.read_bytes() for each in path.parent.iterdir()] == [b"old"]
