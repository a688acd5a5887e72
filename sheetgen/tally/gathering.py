"""What a reader finds in a tally: each player's scorecard, and every fault on the way to it."""

import datetime
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sheetgen.errors import BadInput, refuse
from sheetgen.files.headings import is_average
from sheetgen.files.names import clean_name, name_key
from sheetgen.files.skipped import Skipped
from sheetgen.files.text import excerpt, folded, whole_number
from sheetgen.game import CLASSIC, OPEN_ROW, Layout
from sheetgen.locales import Message, msg
from sheetgen.tally.model import FileGame, Tally, TallyFile
from sheetgen.tally.notation import is_full_row, parse_total, read_cells
from sheetgen.tally.scorecard import Scorecard

FORMAT = 2  # which added totals alone and counted slips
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
    """Readers add each player's rows or total. ``finish`` gives the games, or all the faults."""

    def __init__(self, layout: Layout | None, allow_slips: bool) -> None:
        self.layout = layout or CLASSIC
        self.faults: list[Message] = []
        self.date: datetime.date | None = None
        self.saved = False  # whether the file names its format, as those that we write do
        self._layout_asked, self._allow_slips = layout is not None, allow_slips
        self._warnings: list[Message] = []
        self._skipped: list[Skipped] = []
        self._cards: list[tuple[Player, Scorecard]] = []
        self._sums: list[tuple[Player, str, Message | None]] = []

    def use_saved_layout(self, saved: Layout) -> None:
        """Score by the file's own layout, unless another was asked for."""
        if not self._layout_asked:
            self.layout = saved
        elif (saved.rows, saved.bonus) != (self.layout.rows, self.layout.bonus):
            self._warnings.append(msg("files.other_layout", name=self.layout.name))

    @property
    def name_key(self) -> Callable[[str], str]:
        """Earlier releases saved names that differ only in their apostrophe as two players."""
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
        self._cards.append((player, card))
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
        self._cards.append((player, card))

    def add_sum_or_total(self, player: Player, text: str, refusal: Message | None = None) -> None:
        """A number beside a word such as Total or Suma, or beside no name.

        It is left out if it adds up the lines above. Otherwise it is a player's total, or refused.
        """
        self._sums.append((player, text, refusal))

    def finish(self) -> TallyFile:
        self._settle_sums()
        games: dict[Game, dict[str, Scorecard]] = {}
        rounds: dict[int | None, dict[str, int]] = {}  # the line of each name in each round
        for player, card in sorted(self._cards, key=lambda pair: pair[0].line):
            if player.game is None:
                self.add_fault(player, msg("tally.no_game"))
            elif name := self._checked_name(player, rounds.setdefault(player.game[0], {})):
                games.setdefault(player.game, {})[name] = card
        if any(len(names) > MOST_PLAYERS for names in rounds.values()):
            raise BadInput(msg("files.too_many_players", most=MOST_PLAYERS))
        refuse(sorted(self.faults, key=lambda fault: fault.place.line or 0))
        if not games:
            raise BadInput(msg("files.no_players"))
        *earlier, last = sorted(games, key=lambda game: [number or 0 for number in game])
        skipped = tuple(sorted(self._skipped, key=lambda entry: entry.line))
        tallies = {game: Tally(self.layout, games[game]) for game in earlier}
        tallies[last] = Tally(self.layout, games[last], tuple(self._warnings), skipped=skipped)
        return TallyFile(tuple(FileGame(tallies[game], *game) for game in tallies), self.date)

    def _checked_name(self, player: Player, lines: dict[str, int]) -> str | None:
        try:
            name = clean_name(player.name)
        except BadInput as error:
            self.add_fault(player, error.faults[0])
            return None
        if (key := self.name_key(name)) in lines:
            twice = msg("files.name_twice", first=lines[key])
            self.add_fault(player, twice if player.line else msg("game.names_equal"))
        lines.setdefault(key, player.line)
        return name

    def _settle_sums(self) -> None:
        """Go down the file, and hold each possible sum against the players above it."""
        if len(self._sums) > MOST_PLAYERS:
            raise BadInput(msg("files.too_many_players", most=MOST_PLAYERS))
        unreadable = bool(self.faults)  # then the points above are not known
        for player, text, refusal in self._sums:
            if why := "sum" if unreadable else self._kind_of_sum(player, text):
                self.leave_out(player.line, f"{player.name}, {text}".removeprefix(", "), why)
            elif refusal:
                self.add_fault(player, refusal)
            else:
                self.add_total(player, text)

    def _kind_of_sum(self, label: Player, text: str) -> str | None:
        """``sum`` or ``footer``, if the number repeats the sheet above or adds up a whole game."""
        above = [(player, card) for player, card in self._cards if player.line < label.line]
        if re.fullmatch("[0-9]+[.,]0*[1-9][0-9]*", text):  # a fraction is nobody's total
            return "sum"
        if not above:
            return None
        amount, (before, card) = whole_number(text), max(above, key=lambda pair: pair[0].line)
        if card.total is None and card.points == amount:
            return "sum"
        if any(p.game == before.game and p.line > label.line for p, _ in self._cards):
            return None
        of_game = [card.points for player, card in above if player.game == before.game]
        for totals in (of_game, [card.points for _, card in above]):
            if len(totals) == 1 and label is not self._sums[-1][0] and before.game == ONE_GAME:
                continue  # a tie of the first two players is likelier than the sum of one
            if is_average(label.name) and amount is not None:
                if len(totals) > 1 and abs(amount - sum(totals) / len(totals)) < 1:
                    return "sum"
            elif sum(totals) == amount:
                return "footer"
        return None
