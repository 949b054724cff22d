"""Text as people really save it, and text that is safe to show."""

import codecs
import os
import re
import unicodedata
from pathlib import Path

KB, MB = 1024, 1024 * 1024

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Joiners and the tags of a flag hold an emoji or a word together. Emoji newer than Python count as well.
_PART_OF_A_NAME = re.compile("[\u200c\u200d\U000e0020-\U000e007f\U0001f000-\U0001faff]")


class InputError(Exception):
    """A file or an argument is wrong. The message names the file, place and fault, and what is allowed."""


def plain(text: str) -> str:
    """The text on one line, without anything that a terminal would obey."""
    return "".join(
        c if c.isprintable() or _PART_OF_A_NAME.match(c) else " " if c.isspace() else "?" for c in text
    )


def spreadsheet_text(text: str) -> str:
    """The text as a CSV cell that no spreadsheet takes for a formula."""
    text = plain(text)
    risky = unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if risky else text


def wide_encoding(data: bytes) -> str | None:
    """The kind of UTF-16 or UTF-32 that the data is in, if any."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4]
    if len(head) == 4 and head[0] and head[2] and not head[1] | head[3]:
        return "utf-16-le"
    if len(head) == 4 and head[1] and head[3] and not head[0] | head[2]:
        return "utf-16-be"
    return None


def check_size(size: int, name: str, limit: int) -> None:
    if size > limit:
        words = f"{limit // MB} MB" if limit >= MB else f"{limit // KB} kB"
        raise InputError(f"{name}: the file is too big; the limit is {words}")


def decode(data: bytes, name: str, limit: int) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends."""
    check_size(len(data), name, limit)
    encoding = wide_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise InputError(f"{name}: the file is cut off or damaged: it is not whole {encoding}") from None
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    text = text.lstrip("\ufeff")
    if text.startswith("{\\rtf"):
        raise InputError(
            f"{name}: this is rich text (RTF); save it as plain text (in TextEdit: Format, Make Plain Text)"
        )
    if "\0" in text:
        raise InputError(f"{name}: this is not a text file")
    text = text.removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if (fence := re.match(r"```\w*(?=\n)", text)) and text.rstrip().endswith("\n```"):  # copied with Markdown
        return text.rstrip()[fence.end() : -3]
    return text


def read_bytes(path: Path, limit: int) -> bytes:
    """Reads at most `limit` bytes and one more, so that a huge file is refused at once."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        reason = error.strerror
        if isinstance(error, FileNotFoundError) and os.sep == "/" and "\\" in str(path):
            reason = "this is a Windows path. Copy the file to this computer, and write its path with /"
        raise InputError(f"{path}: cannot read it: {reason}") from None
    except ValueError:
        raise InputError(f"{plain(str(path))}: cannot read it: no file can have that name") from None
    check_size(len(data), str(path), limit)
    return data


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), str(path), limit)
