"""Typing in a round of several tables. Each is kept as soon as it is whole."""

from sheetgen.cli.evening.scoring import Scoring
from sheetgen.cli.reports.ranking import show_games, show_result
from sheetgen.cli.tally_editor.prompt import Prompt
from sheetgen.cli.tally_editor.whole_tally import TallyEditor
from sheetgen.cli.terminal import console
from sheetgen.errors import BadInput
from sheetgen.files.names import tell_apart
from sheetgen.files.text import whole_number
from sheetgen.locales import msg
from sheetgen.tally.games import TableGame, game_title
from sheetgen.tally.model import Tally
from sheetgen.tally.seats import Seats, Where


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
            if not editor.so_far.begun and where not in self.typed:
                return self.prompt.say(self.t("score.table_empty"))
            self.typed[where] = editor
            with self.scoring.kept(self._whole_round(), [self._game(where)]):
                if not self.scoring.as_json:
                    show_result(self.t, editor.result())

    def _game(self, where: Where) -> TableGame:
        return TableGame(self.typed[where].result(), *where)

    def _whole_round(self) -> Tally:
        tallies = [self.typed[where].so_far.tally for where in sorted(self.typed)]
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
