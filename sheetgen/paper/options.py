"""The choices of how a set is printed, with the defaults for the command, the API and the form."""

from dataclasses import dataclass, field
from pathlib import Path

from sheetgen.errors import refuse
from sheetgen.locales import LANGUAGES, msg, system
from sheetgen.paper import DEFAULT_PER_PAGE, DEFAULT_STYLE

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # millimetres
PER_PAGE = (1, 2, 4)
STYLES = ("colour", "ink-saver", "mono")
MAX_PRINTED = 10_000  # sheets in one PDF, copies included

# The regions for which the Unicode CLDR gives US Letter as the paper size.
_LETTER_REGIONS = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE"


def default_paper() -> str:
    return "letter" if system.region() in _LETTER_REGIONS.split() else "a4"


@dataclass(frozen=True)
class PrintOptions:
    paper: str = field(default_factory=default_paper)
    per_page: int = DEFAULT_PER_PAGE
    style: str = DEFAULT_STYLE
    language: str = "en"
    copies: int = 1
    marks: bool | None = None  # for photos; None leaves it to the set, as in SheetSet.has_marks
    rules: bool = False
    font: Path | None = None  # for names that the packaged font cannot print

    def __post_init__(self) -> None:
        choices: list[tuple[str, object, tuple[object, ...]]] = [
            ("paper", self.paper, tuple(PAPERS)),
            ("per_page", self.per_page, PER_PAGE),
            ("style", self.style, STYLES),
            ("language", self.language, LANGUAGES),
        ]
        refuse(
            msg("paper.bad_choice", option=option, value=value, choices=allowed)
            for option, value, allowed in choices
            if value not in allowed
        )

    @property
    def small(self) -> bool:
        return self.per_page == 4
