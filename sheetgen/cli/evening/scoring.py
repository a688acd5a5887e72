"""Scoring a tally file or typed sheets, each table on its own, and keeping the results."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sheetgen.cli.evening.editor import TallyEditor
from sheetgen.cli.evening.prompt import Prompt
from sheetgen.cli.reports.ranking import TableGame, show_games, show_result
from sheetgen.cli.terminal import console
from sheetgen.errors import BadInput, SheetgenError
from sheetgen.files.names import tell_apart
from sheetgen.files.text import whole_number
from sheetgen.game import Sheet
from sheetgen.game.reach import Turns
from sheetgen.locales import Translator, msg
from sheetgen.tally.model import Tally
from sheetgen.tally.seats import Seats, Where, game_title
from sheetgen.tally.writing import save_tally

if TYPE_CHECKING:
    from sheetgen.cli.evening.recording import Evening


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
        from sheetgen.cli.evening.recording import Evening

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


class TableByTable:
    def __init__(self, prompt: Prompt, scoring: Scoring) -> None:
        self.prompt, self.t, self.scoring = prompt, prompt.t, scoring
        self.typed: dict[Where, TallyEditor] = {}

    def run(self, seats: Seats) -> None:
        recorded = self._recorded(seats)
        if len(seats.rounds) > 1:
            seats = seats.only(self._which_round(seats, recorded))
        waiting = [where for where in seats.tables if where not in recorded] or list(seats.tables)
        while where := self._which_table(seats, waiting):
            waiting = [other for other in waiting if other != where]
            self._type_in(where, seats)
        if not self.typed and not self.prompt.keys.is_terminal:
            raise BadInput(msg("score.nothing_typed"))
        if self.scoring.as_json and self.typed:
            show_games(self.t, [self._game(where) for where in sorted(self.typed)], as_json=True)
        self.scoring.show_standings()

    def _type_in(self, where: Where, seats: Seats) -> None:
        if title := game_title(*where):
            self.prompt.write("", console.bold(self.t.say(title), self.prompt.out))
        sheets = self.scoring.sheets_of(where)
        editor = self.typed.get(where) or TallyEditor(self.prompt, self.scoring.turns, sheets)
        with editor.drafted():
            editor.review() if where in self.typed else editor.type_in(seats.tables[where])
            if not editor.draft.begun and where not in self.typed:
                return self.prompt.say(self.t("score.table_empty"))
            self.typed[where] = editor
            with self.scoring.kept(self._whole_round(), [self._game(where)]):
                if not self.scoring.as_json:
                    show_result(self.t, editor.result())

    def _game(self, where: Where) -> TableGame:
        return TableGame(self.typed[where].result(), *where)

    def _whole_round(self) -> Tally:
        tallies = [self.typed[where].draft.tally for where in sorted(self.typed)]
        sheets = [(name, tally) for tally in tallies for name in tally.players]
        told = dict(zip(tell_apart(name for name, _ in sheets), sheets, strict=True))
        players = {new: tally.players[name] for new, (name, tally) in told.items()}
        return Tally(self.prompt.layout, players)

    def _recorded(self, seats: Seats) -> set[Where]:
        """The tables of which somebody already has this round's game in the event."""
        so_far = self.scoring.evening.totals_so_far(seats.players)
        return {
            where
            for where, names in seats.tables.items()
            if where.round and any(len(so_far[name]) >= where.round for name in names)
        }

    def _which_round(self, seats: Seats, recorded: set[Where]) -> int:
        most = seats.rounds[-1]
        likely = next((w.round for w in seats.tables if w.round and w not in recorded), most)
        if not self.prompt.keys.is_terminal:
            if not self.scoring.event:
                raise BadInput(msg("score.say_round", most=most))
            return likely
        while True:
            answer = self.prompt.ask(self.t("score.which_round", most=most, likely=likely))
            if (number := whole_number(answer) if answer else likely) in seats.rounds:
                return number

    def _which_table(self, seats: Seats, waiting: list[Where]) -> Where | None:
        """The next table, or whichever is asked for: tables finish in any order."""
        following = next(iter(waiting), None)
        if not self.prompt.keys.is_terminal or len(seats.tables) == 1:
            return following
        by_number = {str(where.table): where for where in seats.tables}
        tables = [where.table for where in waiting]
        question = "score.which_table" if following else "score.tables_done"
        self.prompt.write("", *([self.t("score.tables_waiting", tables=tables)] if tables else []))
        while True:
            answer = self.prompt.ask(self.t(question, next=following and following.table)).lower()
            if answer in ("", "q", *by_number):
                return by_number.get(answer) if answer else following
