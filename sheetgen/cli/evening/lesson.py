"""Typing in a round of a lesson, table by table. Each table is recorded as soon as it is whole."""

from collections.abc import Mapping, Sequence

from sheetgen.cli.evening.editor import TallyEditor
from sheetgen.cli.evening.prompt import Prompt
from sheetgen.cli.evening.scoring import Scoring, joined
from sheetgen.cli.terminal import console
from sheetgen.errors import BadInput
from sheetgen.files.text import whole_number
from sheetgen.history.past_game import History, PastGame, day
from sheetgen.history.seating import Where
from sheetgen.locales import msg
from sheetgen.tally.model import Tally

Tables = Mapping[Where, Sequence[str]]


class _StartAnew(Exception):
    """The user wants another lesson with the same seating."""


class LessonPrompt:
    def __init__(self, prompt: Prompt, scoring: Scoring) -> None:
        self.prompt, self.t, self.scoring = prompt, prompt.t, scoring
        self.recorder, self.is_terminal = scoring.recorder, prompt.keys.is_terminal
        self.typed: dict[Where, Tally] = {}

    def run(self, names: Sequence[str], round_: int | None, table: int | None) -> None:
        try:
            self._type_tables(self.scoring.placing.tables(names, round_, table))
        except _StartAnew:
            assert self.recorder
            self.recorder.start_lesson(self.recorder.next_lesson(), self.prompt)
            self.scoring.placing = self.recorder.placing()
            return self.run(names, round_, table)
        except EOFError:  # at a question between two tables
            self.prompt.write("")
        if not self.typed and not self.is_terminal:
            raise BadInput(msg("score.nothing_typed"))
        self.scoring.conclude()

    def _type_tables(self, tables: Tables) -> None:
        self._say_where_it_stands(offer_anew=len(tables) > 1)
        recorded = self._recorded()
        if len({where.round for where in tables}) > 1:
            round_ = self._which_round([where for where in tables if where not in recorded])
            tables = {where: names for where, names in tables.items() if where.round == round_}
        waiting = [where for where in tables if where not in recorded]
        if not self.is_terminal or len(tables) == 1:
            for where in waiting or tables:
                self._type_in(where, tables[where])
            return
        while chosen := self._which_table(tables, waiting):
            waiting = [where for where in waiting if where != chosen]
            self._type_in(chosen, tables[chosen])

    def _type_in(self, where: Where, names: Sequence[str]) -> None:
        """Ask for a table's sheets. In a terminal, one that has been entered opens as it is."""
        if where.title:
            self.prompt.write("", console.bold(self.t.say(where.title), self.prompt.out))
        self.prompt.pupil = self.scoring.placing.seating.pupil
        editor = TallyEditor(self.prompt, self.scoring.turns, self.scoring.sheets_of(where))
        before = self._recorded().get(where) if self.is_terminal else None
        with editor.drafted():
            if before:
                editor.reopen(before, names)
            elif where in self.typed:
                editor.edit(self.typed[where])
            else:
                editor.type_in(names)
                if not editor.draft.begun:
                    return self.prompt.say(self.t("score.table_empty"))
            self.typed[where] = tally = editor.draft.tally
            self.scoring.finish(
                joined([self.typed[w] for w in sorted(self.typed, key=lambda w: w.order)]),
                {where: tally},
                lambda recorder: [recorder.record_edited(editor, where, before)],
                editor.draft.late,
                more_tables=True,
            )
        if self.recorder:
            self.scoring.placing = self.recorder.placing()

    def _recorded(self) -> dict[Where, PastGame]:
        """The recorded game of each table. Without rounds, only games from this call count."""
        if not self.recorder:
            return {}
        found, own = self.recorder.read_history(), {n: w for w, n in self.scoring.numbers.items()}
        return found.at_tables | {own[g.number]: g for g in found.history.games if g.number in own}

    def _lesson(self) -> History | None:
        """The lesson that an earlier call began. None once a table has been typed in this call."""
        if self.recorder and not self.typed and (found := self.recorder.read_history()).at_tables:
            return found.history if found.history.events else None
        return None

    # Questions

    def _say_where_it_stands(self, offer_anew: bool) -> None:
        if self.is_terminal and (lesson := self._lesson()):
            t, begun = self.t, day(self.t, lesson.games[0].time)
            key = "score.lesson.goes_on" if lesson.unfinished else "score.lesson.finished"
            self.prompt.say(f"{t(key, event=lesson.name, day=begun)} {lesson.unfinished_tables(t)}")
            if not offer_anew:
                self.prompt.say(t("score.lesson.anew_by_name"))
            elif lesson.unfinished:
                self.prompt.say(t("score.lesson.anew_by_key"))

    def _ask(self, question: str, if_finished: str, most: int | None) -> str:
        """Ask the question. An n starts a new lesson, and so does Enter after a finished one."""
        lesson = self._lesson()
        is_finished = lesson and not lesson.unfinished
        if self.recorder and is_finished:
            question = self.t(if_finished, most=most, name=self.recorder.next_lesson())
        answer = self.prompt.ask(question).lower()
        if lesson and (answer == "n" or (is_finished and not answer)):
            raise _StartAnew
        return answer

    def _which_round(self, waiting: Sequence[Where]) -> int:
        if not self.is_terminal:
            raise self.scoring.placing.round_refusal()
        rounds = self.scoring.placing.seating.rounds
        first = (waiting and waiting[0].round) or rounds[-1]
        question = self.t("score.which_round", most=rounds[-1], likely=first)
        while (answer := self._ask(question, "score.lesson.anew_or_round", rounds[-1])) != "q":
            if (number := whole_number(answer) if answer else first) in rounds:
                return number
        raise EOFError

    def _which_table(self, tables: Tables, waiting: Sequence[Where]) -> Where | None:
        """The next table, or whichever is asked for: tables finish in any order."""
        by_number = {str(where.table): where for where in tables}
        self.prompt.write("")
        if following := next(iter(waiting), None):
            self.prompt.say(self.t("score.tables_waiting", tables=[w.table for w in waiting]))
        key = "score.which_table" if following else "score.tables_done"
        question = self.t(key, next=following and following.table)
        while True:
            answer = self._ask(question, "score.lesson.anew_or_table", list(tables)[-1].table)
            if answer in ("", "q", *by_number):
                return by_number.get(answer) if answer else following
