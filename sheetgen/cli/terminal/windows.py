"""The Windows console. Its keys and modes are read through the Win32 API, not as bytes."""

import ctypes
import struct
import sys
from ctypes import byref, wintypes

assert sys.platform == "win32"

INPUT, OUTPUT, ERROR = -10, -11, -12
_ANSI, _TIMED_OUT = 4, 0x102
_EVENT = struct.Struct("<H2xiHHH2s4x")  # INPUT_RECORD: kind, down, repeats, key, scan code, text
_KEY_EVENT, _ALT = 1, 0x12

_kernel = ctypes.WinDLL("kernel32")
_kernel.GetStdHandle.restype = wintypes.HANDLE


def mode(stream: int) -> int | None:
    """The stream's console mode, or None if it is no console. ``isatty`` is wrong about NUL."""
    found = wintypes.DWORD()
    return found.value if _kernel.GetConsoleMode(_handle(stream), byref(found)) else None


def switch_ansi_on() -> bool:
    modes = [(stream, mode(stream)) for stream in (OUTPUT, ERROR)]
    switched = [
        old is not None and _kernel.SetConsoleMode(_handle(stream), old | _ANSI)
        for stream, old in modes
    ]
    return any(switched)


def has_events() -> bool:
    count = wintypes.DWORD()
    _kernel.GetNumberOfConsoleInputEvents(_handle(INPUT), byref(count))
    return count.value > 0


def read_event() -> bytes:
    """The text that the next console event types, in UTF-16. It is empty for a key like an arrow.

    ``msvcrt.getwch`` would not do, since it cannot tell an arrow from the letter à.
    """
    event, count = ctypes.create_string_buffer(_EVENT.size), wintypes.DWORD()
    while _kernel.WaitForSingleObject(_handle(INPUT), 100) == _TIMED_OUT:
        pass  # wait in short steps, since Python handles Ctrl-C only between calls
    if not _kernel.ReadConsoleInputW(_handle(INPUT), event, 1, byref(count)):
        raise EOFError
    kind, down, repeats, key, _, text = _EVENT.unpack(event.raw)
    typed = kind == _KEY_EVENT and (down or key == _ALT)  # an Alt code types when Alt is released
    return bytes(text * repeats) if typed and any(text) else b""


def _handle(stream: int) -> wintypes.HANDLE:
    return wintypes.HANDLE(_kernel.GetStdHandle(stream))
