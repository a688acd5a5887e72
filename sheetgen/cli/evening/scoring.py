"""Scoring a tally file or typed sheets, each table on its own, and keeping the results."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sheetgen.cli.reports.ranking import show_games
from sheetgen.cli.terminal import console
from sheetgen.errors import BadInput, SheetgenError
from sheetgen.game import Sheet
from sheetgen.game.reach import Turns
from sheetgen.locales import Translator, msg
from sheetgen.tally.games import TableGame
from sheetgen.tally.model import Tally
from sheetgen.tally.seats import Seats, Where
from sheetgen.tally.writing import save_tally

if TYPE_CHECKING:
    from sheetgen.cli.evening.games import Evening


@dataclass
class Scoring:
    """What one call of ``score`` is to do with its tallies."""

    t: Translator
    as_json: bool
    turns: Turns | None
    printed: Sequence[Sheet]
    save: Path | None
    force: bool
    record: bool
    data: Path | None
    event: str | None

    @cached_property
    def evening(self) -> "Evening":
        from sheetgen.cli.evening.games import Evening

        return Evening(self.t, self.data, self.event)

    def sheets_of(self, where: Where) -> list[Sheet]:
        return [sheet for sheet in self.printed if where.round in (None, sheet.round)]

    def finish(self, tally: Tally, seats: Seats, late: Collection[str] = ()) -> None:
        """Rank, keep and show a whole tally."""
        games = [
            TableGame(own.result(self.turns, self.sheets_of(where), late), *where)
            for where, own in self._by_table(tally, seats).items()
        ]
        with self.kept(tally, games):
            show_games(self.t, games, self.as_json)
        self.show_standings()

    @contextmanager
    def kept(self, tally: Tally, games: Sequence[TableGame]) -> Iterator[None]:
        """Write before anything is printed inside, since a closed pipe ends the program.

        What cannot be written keeps neither the rest from being written nor the ranking back.
        """
        said, failure = [], None
        try:
            if self.save:
                save_tally(tally, self.save, self.force)
                self.force = True  # from now on the file is our own
                said.append(self.t("score.saved", file=self.save))
        except SheetgenError as error:
            failure = error
        try:
            for game in games if self.record else ():
                said += self.evening.count((game.round, game.table), game.result, record=True)
        except SheetgenError as error:
            failure = type(error)(*(failure.faults if failure else ()), *error.faults)
        yield
        for text in said:
            console.warn(text)
        if failure:
            raise failure

    def show_standings(self) -> None:
        if self.event and not self.as_json and (standings := self.evening.standings()):
            console.say(f"\n{standings}")

    def _by_table(self, tally: Tally, seats: Seats) -> Mapping[Where, Tally]:
        if len(seats.rounds) < 2:
            return seats.split(tally)
        if shared := seats.shared_by(tally.players):
            return seats.only(*shared[0]).split(tally) if len(shared) == 1 else {Where(): tally}
        round_ = self._next_round(tally)
        if round_ not in seats.rounds:
            raise BadInput(msg("score.say_round", most=seats.rounds[-1]))
        console.warn(self.t("score.taken_as_round", number=round_))
        return seats.only(round_).split(tally)

    def _next_round(self, tally: Tally) -> int | None:
        """The round after those in the event, unless this tally is the last of them once more."""
        if not self.event:
            return None
        so_far = self.evening.totals_so_far(tally.players)
        again = all(so_far[n][-1:] == [s.points] for n, s in tally.players.items())
        return max(map(len, so_far.values())) + (not again)
