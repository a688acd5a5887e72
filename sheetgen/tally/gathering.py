"""What a reader finds in a tally: each player's scorecard, and every fault on the way to it."""

import datetime
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sheetgen.errors import BadInput, refuse
from sheetgen.files.headings import is_average, is_name_too
from sheetgen.files.names import clean_name, name_key
from sheetgen.files.skipped import Skipped
from sheetgen.files.text import excerpt, folded, whole_number
from sheetgen.game import CLASSIC, OPEN_ROW, Layout
from sheetgen.locales import Message, msg
from sheetgen.tally.model import FileGame, Tally, TallyFile
from sheetgen.tally.notation import is_full_row, parse_total, read_cells
from sheetgen.tally.scorecard import Scorecard

FORMAT = 2  # 2 added players with only a total, and counted slips
COUNTED = "counted"  # what "slips" says of a sheet that counts as it stands
MOST_PLAYERS = 720  # in a round; the largest set has so many sheets

Game = tuple[int | None, int | None]  # its round and its table
ONE_GAME: Game = (None, None)


class Player(NamedTuple):
    line: int  # 0 where a program gives the tally
    name: str
    game: Game | None = ONE_GAME  # None if the line does not say, though the other lines do


class WrittenRow(NamedTuple):
    line: int
    number: int
    cells: list[str]
    text: str = ""  # the whole row, if it stands in one cell of a table


class Gathering:
    """Readers add the players from the top down. ``finish`` gives the games, or all the faults."""

    def __init__(self, layout: Layout | None, allow_slips: bool) -> None:
        self.layout = layout or CLASSIC
        self.faults: list[Message] = []
        self.date: datetime.date | None = None
        self.saved = False  # whether the file names its format, as those that we write do
        self._layout_asked, self._allow_slips = layout is not None, allow_slips
        self._warnings: list[Message] = []
        self._skipped: list[Skipped] = []
        self._games: dict[Game, dict[str, Scorecard]] = {}
        self._lines: dict[int | None, dict[str, int]] = {}  # by round, the line of each name
        self._points: list[tuple[Game, int]] = []
        self._last: tuple[Game, Scorecard | None] = (ONE_GAME, None)
        self._footer: Message | None = None  # the fault to report if a player follows a game's sum

    def use_saved_layout(self, saved: Layout) -> None:
        """Score by the file's own layout, unless another was asked for."""
        if not self._layout_asked:
            self.layout = saved
        elif saved.scoring != self.layout.scoring:
            self._warnings.append(msg("files.other_layout", name=self.layout.name))

    @property
    def name_key(self) -> Callable[[str], str]:
        """How names are compared. Old saved files may have two that differ only in apostrophes."""
        return str.lower if self.saved else name_key

    def leave_out(self, line: int, text: str, why: str) -> None:
        self._skipped.append(Skipped(line, text.strip(), msg(f"tally.why.{why}")))

    def leave_out_title(self, line: int, text: str, name: str, values: Sequence[str]) -> None:
        """Leave out a line above the players, or refuse it if it may be a player's."""
        cells = "".join(values).replace(" ", "")
        amount = whole_number(values[0]) if len(values) == 1 else None
        is_total = amount is not None and 10 < amount <= self.layout.maximum
        if name.startswith("# "):
            self.leave_out(line, text, "comment")
        elif is_full_row(list(cells)) or is_full_row(list(cells[1:])) or is_total:
            self.faults.append(msg("tally.outside", text=excerpt(text)).at(line=line))
        else:
            self.leave_out(line, text, "title")

    def add_fault(self, player: Player, fault: Message) -> None:
        line = fault.place.line or player.line or None
        self.faults.append(fault.at(line=line, player=excerpt(player.name) or None))

    def add_rows(self, player: Player, rows: Sequence[WrittenRow], slips: str = "") -> Scorecard:
        """``slips`` is what the file says of this sheet's slips, such as ``counted``."""
        card, faults = self.card_of(rows)
        if self._allow_slips or folded(slips) in (COUNTED, "yes", "true", "x", "ja", "si"):
            card = card.count()
        lines = {row.number: row.line for row in reversed(rows)}
        faults += [slip.message.at(line=lines[slip.row + 1]) for slip in card.uncounted]
        for fault in faults:
            self.add_fault(player, fault)
        self._add(player, card)
        return card

    def card_of(self, rows: Sequence[WrittenRow]) -> tuple[Scorecard, list[Message]]:
        """The card of these rows, and what could not be read. Slips are left to the card."""
        printed = self.layout.rows
        cells, faults = [OPEN_ROW] * len(printed), []
        lines: dict[int, int] = {}
        for line, number, written, _ in rows:
            problems: list[Message] = []
            if number in lines:
                problems = [msg("files.row_twice", first=lines[number])]
            elif 1 <= number <= len(printed):
                lines[number] = line
                cells[number - 1], problems = read_cells(printed[number - 1], written)
            elif any(written):
                problems = [msg("files.no_such_row", count=len(printed), name=self.layout.name)]
            faults += [fault.at(line=line, row=number) for fault in problems]
        return Scorecard(self.layout, tuple(cells)), faults

    def add_total(self, player: Player, text: str) -> None:
        card = Scorecard(self.layout)
        try:
            card = card.with_total(parse_total(self.layout, text))
        except BadInput as error:
            self.add_fault(player, error.faults[0])
        self._add(player, card)

    def add_sum_or_total(self, player: Player, text: str, refusal: Message | None = None) -> None:
        """Add a line with a number and either no name, or one such as Total or Suma.

        It is left out if it adds up the lines above. Otherwise it is a player's total, or refused.
        """
        amount, shown = whole_number(text), f"{player.name}, {text}".removeprefix(", ")
        game, card = self._last
        groups = [[n for at, n in self._points if at == game], [n for _, n in self._points]]
        fewest = 2 if is_name_too(player.name) else 1  # Suma may tie with the one player above
        groups = [totals for totals in groups if len(totals) >= fewest]
        near = (amount is not None and abs(amount - sum(g) / len(g)) < 1 for g in groups)
        is_fraction = re.fullmatch("[0-9]+[.,]0*[1-9][0-9]*", text)
        repeats_sheet = card and card.total is None and card.points == amount
        if self.faults or is_fraction or repeats_sheet or (is_average(player.name) and any(near)):
            self.leave_out(player.line, shown, "sum")  # after a fault, the points are not known
        elif any(sum(totals) == amount for totals in groups):
            self.leave_out(player.line, shown, "footer")
            self._footer = msg("tally.title_between", text=excerpt(shown)).at(line=player.line)
        elif refusal:
            self.add_fault(player, refusal)
        else:
            self.add_total(player, text)

    def finish(self) -> TallyFile:
        refuse(sorted(self.faults, key=lambda fault: fault.place.line or 0))
        if not self._games:
            raise BadInput(msg("files.no_players"))
        order = sorted(self._games, key=lambda game: [number or 0 for number in game])
        games = [FileGame(Tally(self.layout, self._games[game]), *game) for game in order]
        skipped = tuple(sorted(self._skipped, key=lambda entry: entry.line))
        last = replace(games[-1].tally, warnings=tuple(self._warnings), skipped=skipped)
        return TallyFile((*games[:-1], games[-1]._replace(tally=last)), self.date)

    def _add(self, player: Player, card: Scorecard) -> None:
        if player.game is None:
            return self.add_fault(player, msg("tally.no_game"))
        try:
            name = clean_name(player.name)
        except BadInput as error:
            return self.add_fault(player, error.faults[0])
        lines, key = self._lines.setdefault(player.game[0], {}), self.name_key(name)
        if key in lines:
            twice = msg("files.name_twice", first=lines[key])
            self.add_fault(player, twice if player.line else msg("game.names_equal"))
        elif self._footer and player.game == self._last[0]:
            self.faults.append(self._footer)
        lines.setdefault(key, player.line)
        if len(lines) > MOST_PLAYERS:
            raise BadInput(msg("files.too_many_players", most=MOST_PLAYERS))
        self._games.setdefault(player.game, {})[name] = card
        self._points.append((player.game, card.points))
        self._last, self._footer = (player.game, card), None
