import pytest

from minebrain import BadInput
from minebrain.text import read_text

WESTERN = '# „Gruß“ – café ½\ntext = "get 10 logs"\n'
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def read(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    return read_text(tmp_path / "file")


@pytest.mark.parametrize("text", [WESTERN, "x=1\n# × 😀 你好\n", "a", "", '<?xml version="1.0" encoding="koi8-r"?>é'])
@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_reads_the_same_however_short(tmp_path, text, encoding):
    assert read(tmp_path, text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_each_byte_order_mark_is_heeded(tmp_path, encoding):
    assert read(tmp_path, f"\ufeff你好 {WESTERN}".encode(encoding)) == f"你好 {WESTERN}"


def test_old_notepads_files_read(tmp_path):
    assert read(tmp_path, WESTERN.encode("cp1252") + b"\x1a") == WESTERN


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\x00\x00", "# 、あ\n".encode("shift_jis"), b"\xff\xfea\x00b"])
def test_what_is_not_text_is_refused_and_never_guessed(tmp_path, data):
    with pytest.raises(BadInput, match="Save it as UTF-8"):
        read(tmp_path, data)
