"""The Windows console, which is asked through calls where other terminals send bytes."""

import ctypes
import struct
import sys
from ctypes import byref, wintypes

assert sys.platform == "win32"

INPUT, OUTPUT, ERROR = -10, -11, -12
_CTRL_C_SIGNALS, _ANSI = 1, 4  # a mode of input, and one of output
_EVENT = struct.Struct("<H2xiHHH2s4x")  # INPUT_RECORD: kind, down, repeats, key, scan code, text
_KEY_EVENT, _ALT = 1, 0x12

_kernel = ctypes.WinDLL("kernel32")
_kernel.GetStdHandle.restype = wintypes.HANDLE


def mode(stream: int) -> int | None:
    """None for what is no console, such as NUL, which ``isatty`` takes for one."""
    found = wintypes.DWORD()
    return found.value if _kernel.GetConsoleMode(_handle(stream), byref(found)) else None


def switch_ansi_on() -> bool:
    modes = [(stream, mode(stream)) for stream in (OUTPUT, ERROR)]
    switched = [old is not None and _set_mode(stream, old | _ANSI) for stream, old in modes]
    return any(switched)


def has_events() -> bool:
    count = wintypes.DWORD()
    _kernel.GetNumberOfConsoleInputEvents(_handle(INPUT), byref(count))
    return count.value > 0


def read_event() -> bytes:
    """What the next event types, in UTF-16: nothing for an arrow, which ``getwch`` gives as à."""
    event, count = ctypes.create_string_buffer(_EVENT.size), wintypes.DWORD()
    before = mode(INPUT) or 0
    _set_mode(INPUT, before & ~_CTRL_C_SIGNALS)  # the signal would wait for the next key
    try:
        if not _kernel.ReadConsoleInputW(_handle(INPUT), event, 1, byref(count)):
            raise EOFError
    finally:
        _set_mode(INPUT, before)
    kind, down, repeats, key, _, text = _EVENT.unpack(event.raw)
    typed = kind == _KEY_EVENT and (down or key == _ALT)  # Alt with digits types when let go
    return bytes(text * repeats) if typed and any(text) else b""


def _set_mode(stream: int, new: int) -> bool:
    return bool(_kernel.SetConsoleMode(_handle(stream), new))


def _handle(stream: int) -> wintypes.HANDLE:
    return wintypes.HANDLE(_kernel.GetStdHandle(stream))
