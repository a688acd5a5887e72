"""The named values that come with a tap."""

from collections.abc import Collection, Iterable, Iterator

from sheetgen.errors import BadInput
from sheetgen.files.text import whole_number
from sheetgen.locales import msg


class Fields:
    def __init__(self, pairs: Iterable[tuple[str, object]]) -> None:
        self._pairs = list(pairs)

    def __contains__(self, name: str) -> bool:
        return bool(self.texts(name))

    def __iter__(self) -> Iterator[tuple[str, object]]:
        return iter(self._pairs)

    def with_values(self, **values: object) -> "Fields":
        kept = (pair for pair in self._pairs if pair[0] not in values)
        return Fields([*kept, *((name, str(value)) for name, value in values.items())])

    def texts(self, name: str) -> list[str]:
        return [value for key, value in self._pairs if key == name and isinstance(value, str)]

    def text(self, name: str) -> str:
        """The last value of this name, or nothing."""
        return "".join(self.texts(name)[-1:])

    def maybe_number(self, name: str) -> int | None:
        return whole_number(self.text(name))

    def number(self, name: str, among: Collection[int]) -> int:
        """A number that one of our own pages has put there, so any other means an outdated page."""
        if (number := self.maybe_number(name)) is None or number not in among:
            raise outdated()
        return number

    def choice(self, name: str, among: Collection[str]) -> str:
        if self.text(name) not in among:
            raise outdated()
        return self.text(name)


def outdated() -> BadInput:
    """The error for a request that no current page would make."""
    return BadInput(msg("web.no.outdated"))
