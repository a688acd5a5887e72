"""The one reader of what users save: size limit, encodings and line ends."""

import re
import sys
import unicodedata
from os import PathLike
from pathlib import Path

from sheetgen.errors import BadInput
from sheetgen.locales import msg

MAX_BYTES = 1_000_000
STDIN = "-"

# The first bytes of files that are not text: a PDF, rich text, and what office programs save.
_NO_TEXT = (b"%PDF", b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_SPREADSHEET = re.compile(
    rb"opendocument\.spreadsheet|\.iwa|Index\.zip|W\0o\0r\0k\0b\0o\0o\0k\0|B\0o\0o\0k\0"
)
_LINE_END = re.compile("\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\xad]")
_FENCE = re.compile(r"(?m)^```\w*$")  # comes along when text is copied from a chat or a manual
_BINARY = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]|[\u0300-\u036f]{100}")  # or endless accents


def source_name(path: str | PathLike[str]) -> str:
    """What messages call this file."""
    return "stdin" if str(path) == STDIN else str(path)


def read_bytes(path: str | PathLike[str], limit: int = MAX_BYTES) -> bytes:
    """A file's bytes, or standard input's for ``-``. No more than the limit is ever read."""
    try:
        if str(path) == STDIN:
            data = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
        elif Path(path).is_dir():
            raise BadInput(msg("files.is_folder"))
        else:
            with Path(path).open("rb") as file:
                data = file.read(limit + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise BadInput(msg("files.not_found")) from None
    except OSError as error:
        raise BadInput(msg("files.unreadable", reason=error.strerror)) from None
    return within_limit(data, limit)


def within_limit(data: bytes, limit: int = MAX_BYTES) -> bytes:
    if len(data) > limit:
        raise BadInput(msg("files.too_large", megabytes=limit // 1_000_000))
    return data


def decode(data: bytes) -> str:
    """The text, in composed Unicode with plain spaces and ``\\n`` line ends."""
    if within_limit(data).startswith(_NO_TEXT):
        other = _OTHER_SPREADSHEET.search(data)
        raise BadInput(msg("lists.other_spreadsheet" if other else "files.binary"))
    text = characters(data).rstrip("\x00\x1a")
    if _BINARY.search(text):
        raise BadInput(msg("files.binary"))
    text = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", _LINE_END.sub("\n", text)))
    text = _FENCE.sub("", text)
    if not text.strip():
        raise BadInput(msg("files.empty"))
    return unicodedata.normalize("NFC", text)


def characters(data: bytes) -> str:
    """The bytes as text, in whichever usual encoding they were saved."""
    from ftfy import guess_bytes

    # It tries a fixed order of encodings, so a short list cannot mislead it as statistics would.
    try:
        return guess_bytes(data)[0]
    except UnicodeDecodeError:  # it begins with UTF-16's byte order mark, but is not UTF-16
        raise BadInput(msg("files.binary")) from None


def folded(text: str) -> str:
    """The text for comparing: lower case, without accents, and with spaces for punctuation."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(
        re.findall(r"[^\W_]+", "".join(c for c in plain if not unicodedata.combining(c)))
    )


def whole_number(text: str) -> int | None:
    """``4``, ``04``, or a spreadsheet's ``4.0`` and ``4,0``."""
    match = re.fullmatch(r"([+-]?[0-9]{1,40})(?:[.,]0+)?", text.strip())
    return int(match[1]) if match else None


def excerpt(text: str, length: int = 40) -> str:
    """As much of the user's text as a message should quote."""
    return text if len(text) <= length else text[: length - 3] + "..."
