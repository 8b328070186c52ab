"""Text from outside: files as people save them, and lines that are safe to show."""

import difflib
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from minebrain.errors import BadInput

MAX_FILE_BYTES = 1_000_000
MAX_BRACKETS = 1_000_000

# Control characters, text-direction overrides, and lone surrogates, which no encoding can write.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def path_from(folder: Path, written: str) -> Path:
    """The path as a person wrote it, with either kind of slash or a "~". It is safe to ask about, but may not exist."""
    try:
        path = folder / Path(written.replace("\\", "/")).expanduser()
        with suppress(FileNotFoundError, NotADirectoryError):
            path.stat()
    except (OSError, ValueError, RuntimeError) as error:  # too long, an impossible character, an unknown "~user"
        cause = getattr(error, "strerror", None) or str(error).rstrip(".")
        raise BadInput(f"Cannot use the path '{one_line(written, 100)}': {one_line(cause)}. Check it.") from None
    return path


def read_bytes(path: Path, max_bytes: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > max_bytes:
        raise BadInput(f"{path} is larger than the limit of {max_bytes:,} bytes. Split it or shorten it.")
    return data


def read_text(path: Path, max_bytes: int = MAX_FILE_BYTES) -> str:
    """A file's text with plain line ends, whether it was saved as UTF-8, UTF-16 or Windows-1252."""
    from bs4.dammit import UnicodeDammit  # slow to import, and most commands read no file

    data = read_bytes(path, max_bytes)
    # It tries these in order. Any bytes pass for Latin-1, which keeps it from guessing, and marks what is no text.
    decoded = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252", "latin-1"])
    if (text := decoded.unicode_markup) is None or decoded.original_encoding == "latin-1" or "\x00" in text:
        raise BadInput(f"{path} is not a text file that can be read. Save it as UTF-8.")
    return re.sub(r"\r\r?\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def is_crowded(data: bytes) -> bool:
    """Whether JSON has too many lists and objects to be parsed: each takes thirty times its bytes in memory."""
    return len(data) > MAX_BRACKETS and data.count(b"[") + data.count(b"{") > MAX_BRACKETS


def one_line(text: str, limit: int = 500) -> str:
    """Text as one printable line of at most `limit` characters."""
    line = " ".join(_UNPRINTABLE.sub(" ", text).split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def listed(words: Iterable[str], last: str = "and") -> str:
    """Words as a person lists them: "a, b and c"."""
    *most, final = list(words) or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str) -> str:
    """A count with its noun: "1 death", "4,200 tokens"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the known words most like `word`, or all of them when none is close."""
    choices = list(known)
    if close := difflib.get_close_matches(word[:100].lower(), choices, n=3):
        return f" Did you mean {listed(close, 'or')}?"
    return f" Use one of: {', '.join(choices)}." if choices else ""
