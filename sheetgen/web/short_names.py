"""Names that fit on a button, and can still be told apart."""

from collections.abc import Iterable
from functools import lru_cache

_LONGEST = 16
_HEAD = 6


def short_names(names: Iterable[str]) -> tuple[str, ...]:
    """Cut each long name to its start or, if another begins alike, to the part that differs.

    Names that would still be alike stay whole.
    """
    return _short_names(tuple(names))


@lru_cache(256)
def _short_names(names: tuple[str, ...]) -> tuple[str, ...]:
    cut = [_cut(name, names) for name in names]
    return tuple(s if cut.count(s) == 1 else name for name, s in zip(names, cut, strict=True))


def _cut(name: str, names: tuple[str, ...]) -> str:
    if len(name) <= _LONGEST:
        return name
    shared = max((_common_start(name, other) for other in names if other != name), default=0)
    if shared < _LONGEST - 3:
        return name[: _LONGEST - 1].rstrip() + "…"
    start = max(name.rfind(" ", 0, shared + 1) + 1, shared - 4)
    rest = name[start : start + _LONGEST - _HEAD - 1]
    return f"{name[:_HEAD]}…{rest}" + ("" if name.endswith(rest) else "…")


def _common_start(name: str, other: str) -> int:
    """The number of letters at the start that two names have in common."""
    pairs = enumerate(zip(name, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(name), len(other)))
