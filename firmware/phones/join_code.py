"""Makes the join code, and stores it so that pages can rejoin after the table restarts."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from firmware.files.durable import write_durably
from firmware.files.text import KB, InputError, read_text

# No vowels, so that a code spells nothing, and none of the look-alikes 0, 1, 2, 5, 8 and L.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ34679"
CODE_LENGTH = 6

log = logging.getLogger(__name__)


class _StoredCode(msgspec.Struct):
    version: Literal[1]
    code: Annotated[str, msgspec.Meta(pattern=rf"\A[{ALPHABET}]{{{CODE_LENGTH}}}\Z")]


def new_code() -> str:
    import secrets  # it loads OpenSSL, which a table without phones never needs

    return "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))


def lasting_code(file: Path) -> str:
    """The code in the file. If the file is missing or damaged, a new code is made and stored there."""
    with suppress(InputError, msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(read_text(file, KB), type=_StoredCode).code
    code = new_code()
    try:
        write_durably(file, msgspec.json.encode(_StoredCode(1, code)))
    except OSError as error:
        log.warning("Cannot write %s: %s. Guests will need a new code after a restart.", file, error.strerror)
    return code


def discard_code(file: Path) -> None:
    try:
        file.unlink(missing_ok=True)
    except OSError as error:
        log.warning("Cannot delete %s: %s. The join code stays the same.", file, error.strerror)
