"""Parsing a replay file a part at a time. All at once, its events would take twelve times their size."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from firmware.files.documents import parse_json
from firmware.files.text import MB, InputError, decode, wide_encoding

REST_LIMIT = MB
_MOST_LINES = 4 * MB

_GAP = rb"[ \t\r\n]{0,200}"
_NUMBER = rb"-?(?:0|[1-9]\d{0,11})"
_WORD = rb'"[\w ]{1,40}"'
_ROW = (rb"\[", _NUMBER, b",", _NUMBER, b",", _WORD, b",", b"(?:%s|%s)" % (_WORD, _NUMBER), rb"\]", b",")
_BATCH = re.compile(b"(?:%s){1,1000}" % b"".join(_GAP + b"+" + part for part in _ROW))
_EVENTS = re.compile(rb'" {0,9}events {0,9}"%s:%s\[' % (_GAP, _GAP), re.IGNORECASE)


class ReplayText:
    """The bytes of a replay file, parted into its leading run of well-formed events and all the rest."""

    def __init__(self, data: bytes, name: str) -> None:
        self._data, self._name = _narrowed(data, name), name
        start = _EVENTS.search(self._data)
        self._cuts = [start.end() if start else 0]  # between batches of events, each of which ends in a comma
        while start and (batch := _BATCH.match(self._data, self._cuts[-1])):
            self._cuts.append(batch.end())

    def rest(self) -> Any:
        """Return the document without the events that `rows` yields. Raises InputError."""
        data, start, end = self._data, self._cuts[0], self._cuts[-1]
        if len(data) - (end - start) > REST_LIMIT:
            if start and start <= REST_LIMIT:
                number = data.count(b"[", start, end) + 1
                fault = f"events[{number}]: must be [tick, seat, kind, value], or the list's end"
            else:
                fault = f"this is not a Tetrix XL replay: over {REST_LIMIT // MB} MB of it are not events"
            raise InputError(f"{self._name}: {fault}")
        lines = b"\n" * min(data.count(b"\n", start, end), _MOST_LINES)  # so that errors name the right line
        rest = data[:start] + lines + data[end:]
        return parse_json(decode(rest, self._name, len(rest)), self._name)

    def rows(self) -> Iterator[Any]:
        for start, end in pairwise(self._cuts):
            yield from json.loads(b"[%s]" % self._data[start : end - 1])


def _narrowed(data: bytes, name: str) -> bytes:
    """Return UTF-16 and UTF-32 as UTF-8, and other data as it is."""
    encoding = wide_encoding(data)
    if encoding is None:
        return data
    parts = codecs.iterdecode((data[at : at + MB] for at in range(0, len(data), MB)), encoding)
    narrow = io.BytesIO()
    try:
        narrow.writelines(part.encode() for part in parts)
    except UnicodeError:
        raise InputError(f"{name}: the file is cut off or damaged: it is not whole {encoding}") from None
    return narrow.getvalue()
