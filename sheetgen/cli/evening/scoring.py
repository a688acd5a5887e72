"""Scoring a tally file or typed sheets, each table on its own, and keeping the results."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from sheetgen.cli.evening.placing import Placing
from sheetgen.cli.reports.ranking import TableGame, games_dict, show_games, tell
from sheetgen.cli.terminal import console
from sheetgen.errors import SheetgenError
from sheetgen.files.names import tell_apart
from sheetgen.game import Sheet
from sheetgen.game.reach import Turns
from sheetgen.history.seating import Where
from sheetgen.locales import Message, Translator
from sheetgen.tally.model import Tally
from sheetgen.tally.writing import save_tally

if TYPE_CHECKING:
    from sheetgen.cli.evening.recording import Recorder
    from sheetgen.history.record import Receipt


def joined(tallies: Sequence[Tally]) -> Tally:
    """The tables of a round as one tally, to be saved."""
    names = tell_apart(name for tally in tallies for name in tally.players)
    cards = (card for tally in tallies for card in tally.players.values())
    return Tally(tallies[0].layout, dict(zip(names, cards, strict=True)))


@dataclass
class Scoring:
    """What one command does with its tallies. Without a ``recorder``, it records none."""

    t: Translator
    as_json: bool
    placing: Placing
    recorder: "Recorder | None" = None
    turns: Turns | None = None
    printed: Sequence[Sheet] = ()
    save: Path | None = None
    force: bool = False
    games: dict[Where, TableGame] = field(default_factory=dict)  # those ranked so far
    numbers: dict[Where, int] = field(default_factory=dict)  # each recorded game's number

    def sheets_of(self, where: Where) -> list[Sheet]:
        seated = (sheet for own in self.placing.seating.sheets.values() for sheet in own)
        return [sheet for sheet in self.printed or seated if where.round in (None, sheet.round)]

    def finish(
        self,
        whole: Tally,
        tallies: Mapping[Where, Tally],
        record: "Callable[[Recorder], Sequence[Receipt]]",
        late: Collection[str] = (),
        more_tables: bool = False,
    ) -> None:
        """Save the ``whole`` tally, record its tables' games, and show their rankings.

        All is written before anything is printed, since a closed pipe ends the program. If saving
        or recording fails, the other is still done, and the rankings are still shown. If
        ``more_tables`` follow, the caller calls ``conclude`` after the last.
        """
        said: list[str] = []
        faults: list[Message] = []
        tallies = dict(tallies)
        try:
            if self.save:
                save_tally(whole, self.save, self.force)
                self.force = True  # from now on the file is our own
                said.append(self.t("score.saved", file=self.save))
        except SheetgenError as error:
            faults += error.faults
        try:
            if recorder := self.recorder:
                receipts = record(recorder)
                for where, receipt in zip(tallies, receipts, strict=True):
                    tallies[where] = self._as_recorded(where, tallies[where], receipt)
                said += recorder.report(receipts)
        except SheetgenError as error:
            faults += error.faults
        ranked = {where: self._ranked(where, tally, late) for where, tally in tallies.items()}
        self.games |= ranked
        if not self.as_json:
            show_games(self.t, list(ranked.values()), titled=not more_tables)
        if faults:
            self._print_json()
        elif not more_tables:
            self.conclude()
        for text in said:
            tell(text)
        if faults:
            raise SheetgenError(*faults)

    def conclude(self) -> None:
        """Print the JSON of all games, or else the event's standings."""
        self._print_json()
        if not self.as_json and self.recorder and self.recorder.event:
            console.say(f"\n{self.recorder.standings()}".rstrip())

    def _print_json(self) -> None:
        if self.as_json and self.games:
            tables = sorted(self.games, key=lambda where: where.order)
            shape = games_dict([self.games[where] for where in tables], self.t.language)
            numbers = [self.numbers[where] for where in tables if where in self.numbers]
            console.print_json(shape | ({"games": numbers} if numbers else {}))

    def _as_recorded(self, where: Where, tally: Tally, receipt: "Receipt") -> Tally:
        """The recorded game may hold more players than the tally."""
        if receipt.game:
            self.numbers[where] = receipt.game.number
        return replace(receipt.tally, warnings=tally.warnings, skipped=tally.skipped)

    def _ranked(self, where: Where, tally: Tally, late: Collection[str]) -> TableGame:
        tally = replace(tally, warnings=tally.warnings + self.placing.absences(where, tally))
        return TableGame(tally.result(self.turns, self.sheets_of(where), late), where)
