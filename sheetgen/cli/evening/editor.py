"""The tally of one game from start to end: the sheets, the review, and every way out."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from sheetgen.cli.evening.draft import Draft, SoFar
from sheetgen.cli.evening.prompt import COUNT_ANYWAY, Left, Prompt
from sheetgen.cli.evening.sheets import ADD, TOTAL, SheetPrompt
from sheetgen.cli.reports.ranking import note_lines, ranking_lines, show_result
from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.key_help import key_lines
from sheetgen.cli.terminal.keys import BACKSPACE, ESCAPE, YES
from sheetgen.errors import BadInput, SheetgenError
from sheetgen.files.names import name_key
from sheetgen.files.skipped import left_out
from sheetgen.files.text import whole_number
from sheetgen.game import Result, Sheet
from sheetgen.game.reach import Turns
from sheetgen.locales import Message, msg
from sheetgen.tally.model import Tally
from sheetgen.tally.throws import standard_sheets
from sheetgen.tally.writing import dump_yaml


class TallyEditor:
    def __init__(
        self, prompt: Prompt, turns: Turns | None = None, printed: Sequence[Sheet] = ()
    ) -> None:
        self.prompt, self.so_far = prompt, SoFar(prompt.layout)
        self.sheets = SheetPrompt(prompt, self.so_far)
        self.turns, self.printed = turns, printed

    def result(self) -> Result:
        layout, everybody = self.prompt.layout, len(self.so_far.players)
        printed = self.printed or (standard_sheets(layout, everybody) if self.turns else ())
        return self.so_far.tally.result(self.turns, printed, self.so_far.late)

    def show(self, as_json: bool = False) -> None:
        show_result(self.prompt.t, self.result(), as_json)

    def type_in(self, names: Sequence[str]) -> None:
        """Ask for the sheets that are still missing, and then for a last look at all."""
        sheets, t = self.sheets, self.prompt.t
        try:
            if not self.so_far.players and not self._resumed(names):
                while not self.so_far.seat(names):
                    names = self.prompt.ask_names(t("score.who"))
            players = self.so_far.present
            sheets.walk(players, max(map(players.index, self.so_far.begun), default=0))
        except EOFError:
            if self.prompt.keys.is_terminal:  # sheets are missing, so there is no winner yet
                raise KeyboardInterrupt from None
            if not self.so_far.players:
                raise BadInput(msg("score.nothing_typed")) from None
        self.review()

    def edit(self, tally: Tally) -> None:
        for line in left_out(tally.skipped):
            self.prompt.say(self.prompt.t.say(line))
        for warning in tally.warnings:
            self.prompt.say(self.prompt.t("cli.note", text=warning))
        self._take(tally)
        self.review()

    def review(self) -> None:
        with suppress(EOFError):
            Review(self.sheets, self.result).run()

    @contextmanager
    def drafted(self) -> Iterator[None]:
        """Keep what was typed, unless all goes well inside."""
        sheets, t = self.sheets, self.prompt.t
        try:
            yield
        except (KeyboardInterrupt, SheetgenError):
            self.prompt.clear()
            if sheets.keep():
                console.warn(
                    "\n".join(["", *console.wrapped(t("score.kept")), str(sheets.draft.path)])
                )
            elif self.so_far.begun:
                console.warn(f"\n{t('score.not_kept')}\n{dump_yaml(self.so_far.tally).decode()}")
            raise
        except Left:
            self.prompt.clear()
            sheets.keep()
            raise
        sheets.draft.forget()

    def _take(self, tally: Tally) -> None:
        self.so_far.take(tally)
        self.prompt.layout = tally.layout

    def _resumed(self, names: Sequence[str]) -> bool:
        """Offer the draft of an earlier tally. One that is turned down stays, unless deleted."""
        t = self.prompt.t
        if self.prompt.keys.is_terminal and (found := Draft.latest(names)):
            draft, tally = found
            self.prompt.say(t("score.resume", names=list(tally.players)))
            menu = (t(f"score.key.{name}") for name in ("resume", "new", "delete_draft"))
            key = self.prompt.choose(menu, ["", *YES, "n", "d"])
            if key == "d":
                draft.forget()
            elif key != "n":
                self._take(tally)
                self.sheets.draft = draft
                return True
        return False


_MENU = {"c": "correct", "n": "name", "a": "add_players"}


class Review:
    def __init__(self, sheets: SheetPrompt, result: Callable[[], Result]) -> None:
        self.sheets, self.prompt, self.t, self.result = sheets, sheets.prompt, sheets.t, result
        self.so_far = sheets.so_far

    def run(self) -> None:
        while True:
            result, last = self.result(), self.so_far.present[-1]
            hints = {p.name: p.fit.note for p in result.players if p.fit and p.fit.note}
            key = self._choice(result, hints, last)
            if key in ("", "q"):
                return
            if key == ESCAPE:
                raise Left
            if key in ("a", ADD):
                self.sheets.walk(self.sheets.ask_who_else())
            elif key == COUNT_ANYWAY:
                self.sheets.go_on_below(last)
            elif key == BACKSPACE:
                names = list(self.so_far.players)
                self.sheets.walk(names, len(names) - 1, reopen=True)
            elif key == "l":
                self._correct(*next(iter(hints.items())))
            elif name := self._which_player():
                self._rename(name) if key == "n" else self._correct(name)
            if self.prompt.keys.is_terminal:
                self.sheets.keep()

    def _choice(self, result: Result, hints: dict[str, Message], last: str) -> str:
        t, out = self.t, self.prompt.out
        notes = note_lines(t, result, out) if self.prompt.keys.is_terminal else []
        lines = ["", *ranking_lines(t, result, out), *([""] if notes else []), *notes]
        self.prompt.write(*lines)
        menu = {"": t("score.key.finish")}
        menu |= {"l": t("score.key.look", name=next(iter(hints)))} if hints else {}
        menu |= {key: t(f"score.key.{name}") for key, name in _MENU.items()}
        menu |= self.sheets.offer_to_go_on(last)
        menu |= {ESCAPE: t("score.key.dice")} if self.sheets.may_leave else {}
        key = self.prompt.choose(
            [*menu.values(), t("roll.key.rules")], [*menu, "q", ADD, BACKSPACE]
        )
        if key in ("", "q", ESCAPE):  # the final ranking follows
            self.prompt.clear(len(lines) - 1)
        return key

    def _correct(self, name: str, hint: Message | None = None) -> None:
        """Retype a total, or a row: the one that the hint is sure of, or else one that is asked."""
        self.sheets.show(name, self.so_far.last_begun(name) + 1)
        most = len(self.prompt.layout.rows)
        if hint:
            self.prompt.say(self.t.say(hint.at(player=name)))
        if isinstance(sheet := self.so_far.players[name], int):
            self.sheets.row.echo_total(sheet)
            answer = TOTAL
        elif hint and "row" in hint.params:
            answer = str(hint.params["row"])
        else:
            answer = self.prompt.ask(self.t("score.which_row", most=most)).lower()
        if answer == TOTAL:
            self.prompt.say(self.t("score.retype_total"))
            self.sheets.retype_total(name)
        elif (number := whole_number(answer)) and 1 <= number <= most:
            self.prompt.say(self.t("score.retype"))
            self.sheets.retype(name, number - 1)
        else:
            self.prompt.say(self.t("score.unchanged"))

    def _rename(self, name: str) -> None:
        answer = self.prompt.ask(self.t("score.new_name", name=name))
        if answer == "-" and len(self.so_far.present) > 1:
            self.so_far.absent.add(name)
        elif answer == "-":
            self.prompt.say(self.t("game.last_player"))
        elif answer:
            try:
                self.so_far.rename(name, answer)
            except BadInput as error:
                self.prompt.say(error.worded(self.t.language))

    def _which_player(self) -> str | None:
        """By the number shown, by name, or by as much of a name as tells it from the others."""
        names = self.so_far.present
        if len(names) == 1:
            return names[0]
        self.prompt.write("", *key_lines(f"{at} {name}" for at, name in enumerate(names, 1)))
        while answer := name_key(self.prompt.ask(self.t("score.which_player"))):
            found = [name for at, name in enumerate(names, 1) if answer == str(at)]
            found = found or [name for name in names if name_key(name) == answer]
            found = found or [name for name in names if name_key(name).startswith(answer)]
            if len(found) == 1:
                return found[0]
            self.prompt.say(self.t("score.no_such_player", most=len(names)))
        return None
