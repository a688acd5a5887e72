"""The rules in words, true to a layout: for the card, the terminal and the web alike."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from sheetgen.game.layout import CLASSIC, Layout
from sheetgen.game.play import MAX_PLAYERS
from sheetgen.game.rows import STRUCK, Row
from sheetgen.game.scoring import score_row
from sheetgen.locales import Translator

Medium = Literal["paper", "terminal", "screen"]

_SYMBOLS: dict[Medium, tuple[str, ...]] = {
    "paper": ("die", "small_x", "big_x"),
    "terminal": ("locked", "typed_number", "typed_x", "typed_dot", "fits", "misfit", "slip"),
    "screen": (
        "die",
        "lock",
        "dashed",
        "star",
        "cross",
        "track",
        "ring",
        "question",
        "fits",
        "slip",
    ),
}


class Section(NamedTuple):
    heading: str
    paragraphs: tuple[str, ...]
    numbered: bool = False  # the paragraphs are steps


class Symbol(NamedTuple):
    id: str  # for whoever draws it
    sign: str  # for whoever cannot
    meaning: str


@dataclass(frozen=True)
class Rulebook:
    t: Translator
    layout: Layout = CLASSIC

    @property
    def title(self) -> str:
        return self.t("rules.title")

    @property
    def sections(self) -> tuple[Section, Section, Section]:
        """Before the game, a turn, and the end, which the bonus table follows."""
        t, count = self.t, self.layout.rerolls
        rerolls = t("rules.rerolls", count=count) if count else t("rules.no_rerolls")
        colours = [colour.name for colour in self.layout.colours]
        needed = t("rules.needed", most=MAX_PLAYERS, colours=colours)
        steps = (f"{t('rules.throw')} {rerolls}", t("rules.write"), t("rules.strike"))
        return (
            Section(t("rules.start"), (needed, t("rules.aim"))),
            Section(t("rules.turn"), (*steps, t("rules.pass")), numbered=True),
            Section(t("rules.end"), (t("rules.scoring"),)),
        )

    @property
    def bonus_table(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Two lines, each behind its heading: the hits in a row, and their bonus."""
        bonus = self.layout.bonus
        return (
            (self.t("rules.hits"), *(str(hits) for hits in range(1, len(bonus) + 1))),
            (self.t("rules.bonus"), *map(str, bonus)),
        )

    @property
    def example_row(self) -> Row:
        """A first row with two strikes, some hits and a lower number, whatever is printed."""
        _, second, third, fourth, _, sixth = self.layout.rows[0]
        return (STRUCK, second, max(1, third - 2), fourth, STRUCK, sixth)

    @property
    def example(self) -> Section:
        """How ``example_row`` is scored."""
        score = score_row(self.layout, 0, self.example_row)
        written = "\xa0+\xa0".join(str(cell) for cell in self.example_row if cell)
        worked = self.t("rules.worked", written=written, **vars(score), total=score.total)
        return Section(self.t("rules.example"), (worked,))

    def symbols(self, medium: Medium) -> tuple[str, list[Symbol]]:
        """A heading, and every symbol that a player meets there."""
        return self.t(f"rules.symbols_on.{medium}"), [
            Symbol(name, self.t(f"rules.sign.{name}"), self.t(f"rules.meaning.{name}"))
            for name in _SYMBOLS[medium]
        ]

    @property
    def credit(self) -> str:
        return self.t("rules.credit")
