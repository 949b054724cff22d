"""Raw access to the terminal, on Windows and on POSIX systems."""

import codecs
import os
import sys
from contextlib import suppress

_READ = 1024  # bytes in one tick; a long paste is spread over many

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _COOKED_INPUT = 0x1 | 0x2 | 0x4  # Ctrl-C handling, line editing and echo
    _ESCAPE_CODES = 0x1 | 0x4  # processed output, with virtual terminal sequences
    _SPECIAL_KEYS = {"H": "\x1b[A", "P": "\x1b[B", "M": "\x1b[C", "K": "\x1b[D", "<": "\x1bOQ"}

    class RawTerminal:
        """Puts the terminal into raw mode, reads and writes it, and restores its modes."""

        def __init__(self) -> None:
            self._kernel = ctypes.WinDLL("kernel32")
            self._saved: list[tuple[wintypes.HANDLE, int]] = []
            # Output first: an old console refuses that, and then nothing has been changed.
            for stream, off, on in ((sys.stdout, 0, _ESCAPE_CODES), (sys.stdin, _COOKED_INPUT, 0)):
                handle, mode = wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno())), wintypes.DWORD()
                known = self._kernel.GetConsoleMode(handle, ctypes.byref(mode))
                if not known or not self._kernel.SetConsoleMode(handle, mode.value & ~off | on):
                    self.restore()
                    raise OSError("this console does not understand escape codes")
                self._saved.append((handle, mode.value))

        def read(self) -> str:
            text = ""
            while len(text) < _READ and msvcrt.kbhit():
                char = msvcrt.getwch()
                text += _SPECIAL_KEYS.get(msvcrt.getwch(), "") if char in "\0\xe0" else char
            return text

        def write(self, text: str) -> None:
            sys.stdout.write(text)
            sys.stdout.flush()

        def restore(self) -> None:
            for handle, mode in self._saved:
                self._kernel.SetConsoleMode(handle, mode)

else:
    import select
    import termios
    import tty

    class RawTerminal:
        """Puts the terminal into raw mode, reads and writes it, and restores its modes."""

        def __init__(self) -> None:
            self._keys, self._screen = sys.stdin.fileno(), sys.stdout.fileno()
            self._encoding = sys.stdout.encoding
            self._text = codecs.getincrementaldecoder(self._encoding)("ignore")
            self._saved = termios.tcgetattr(self._keys)
            tty.setraw(self._keys)

        def read(self) -> str:
            """What has been typed. Raises EOFError or OSError when the terminal has closed."""
            if not select.select([self._keys], [], [], 0)[0]:
                return ""
            if data := os.read(self._keys, _READ):
                return self._text.decode(data)
            raise EOFError

        def write(self, text: str) -> None:
            data = text.encode(self._encoding, "replace")
            while data:
                select.select([], [self._screen], [])
                with suppress(BlockingIOError):
                    data = data[os.write(self._screen, data) :]

        def restore(self) -> None:
            # Keys still unread are dropped, or the shell would receive them.
            with suppress(termios.error):
                termios.tcflush(self._keys, termios.TCIFLUSH)
                termios.tcsetattr(self._keys, termios.TCSANOW, self._saved)
