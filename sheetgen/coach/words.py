"""Numbers and lists as each language writes them."""

from sheetgen.locales import Message, msg


def decimal(number: float, places: int | None = 1) -> Message:
    """A number with so many places, or with as many as it needs."""
    whole, _, part = (f"{number:g}" if places is None else f"{number:.{places}f}").partition(".")
    return msg("coach.decimal", whole=whole, part=part) if part else msg("coach.whole", whole=whole)


def percent(share: float, places: int | None = 1) -> Message:
    return msg("coach.percent", number=decimal(round(100 * share, 6), places))


def listed(items: list[Message]) -> Message:
    """The items as a phrase, such as "one, two and three", in any language."""
    return msg("coach.list", names=items)
