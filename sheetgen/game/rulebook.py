"""The rules in words, true to a layout: for the card, the terminal and the web alike."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sheetgen.game.layout import CLASSIC, FACES, Layout
from sheetgen.game.play import MAX_PLAYERS
from sheetgen.game.rows import Row
from sheetgen.game.scoring import score_row
from sheetgen.game.sheet import Sheet
from sheetgen.locales import Translator

Medium = Literal["paper", "terminal", "screen"]

_SYMBOLS: dict[Medium, tuple[str, ...]] = {
    "paper": ("die", "small_x", "big_x"),
    "terminal": ("locked", "typed_number", "typed_x", "typed_dot", "misfit", "slip"),
    "screen": (
        "die",
        "lock",
        "dashed",
        "star",
        "cross",
        "track",
        "ring",
        "question",
        "slip",
    ),
}


class Section(NamedTuple):
    heading: str
    paragraphs: tuple[str, ...]
    numbered: bool = False  # the paragraphs are steps


class Symbol(NamedTuple):
    id: str  # names the picture, where one can be drawn
    sign: str  # text that stands in for the picture
    meaning: str


class ExampleTurn(NamedTuple):
    faces: Mapping[str, int]
    before: Sheet
    after: Sheet


@dataclass(frozen=True)
class Rulebook:
    t: Translator
    layout: Layout = CLASSIC

    @property
    def title(self) -> str:
        return self.t("rules.title")

    @property
    def sections(self) -> tuple[Section, ...]:
        """Before the game, a turn, its two moves, the end, and scoring. The bonus table follows."""
        t, count = self.t, self.layout.rerolls
        often = {1: "rules.once", 2: "rules.twice"}.get(count, "rules.times")
        throw = t("rules.throw", often=t(often, count=count)) if count else t("rules.one_throw")
        colours = [colour.name for colour in self.layout.colours]
        needed = t("rules.needed", most=MAX_PLAYERS, colours=colours)
        return (
            Section(t("rules.start"), (needed, t("rules.aim"))),
            Section(t("rules.turn"), (throw, t("rules.move"), t("rules.pass")), numbered=True),
            Section(t("rules.either"), (t("rules.write"),)),
            Section(t("rules.or"), (t("rules.strike"),)),
            Section(t("rules.end"), (t("rules.last_turn"),)),
            Section(t("rules.points"), (t("rules.scoring"),)),
        )

    @property
    def bonus_table(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Two lines that each start with a heading: the numbers of hits, and their bonuses."""
        bonus = self.layout.bonus
        return (
            (self.t("rules.hits"), *(str(hits) for hits in range(1, len(bonus) + 1))),
            (self.t("rules.bonus"), *map(str, bonus)),
        )

    @property
    def example_turns(self) -> tuple[ExampleTurn, ExampleTurn]:
        """A turn that writes two dice into the first row, and the next turn, which strikes.

        The dice go under the two highest numbers, so that the others can be too high both times.
        """
        layout = self.layout
        printed = dict(zip(layout.colour_ids, layout.rows[0], strict=True))
        lower, hit, *_ = sorted(printed, key=lambda colour: -printed[colour])
        blank = Sheet(layout, "A", (layout.colour_ids,) * len(layout.rows))
        chosen = {lower: max(1, printed[lower] - 2), hit: printed[hit]}
        first = {colour: _unwanted(number, by=1) for colour, number in printed.items()} | chosen
        second = {colour: _unwanted(number, by=2) for colour, number in printed.items()}
        second |= {lower: 5, hit: 2}
        written = blank.write(first, tuple(chosen))
        return ExampleTurn(first, blank, written), ExampleTurn(second, written, written.strike())

    @property
    def example_row(self) -> Row:
        """That row when it is full, after two more exact hits and another strike."""
        sheet = self.example_turns[-1].after
        hits = dict(zip(self.layout.colour_ids, self.layout.rows[0], strict=True))
        return sheet.write(hits, sheet.writable(hits)[::2]).strike().cells[0]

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


def _unwanted(printed: int, by: int) -> int:
    """A face that is too high for this number. Under a 6 none is, so there it is a poor one."""
    return by if printed == max(FACES) else min(printed + by, max(FACES))
