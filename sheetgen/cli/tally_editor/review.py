"""The last look at a typed tally, where anything can be corrected."""

from collections.abc import Callable

from sheetgen.cli.reports.ranking import note_lines, ranking_lines
from sheetgen.cli.tally_editor.row import COUNT_ANYWAY, Left
from sheetgen.cli.tally_editor.sheets import ADD, TOTAL, SheetPrompt
from sheetgen.cli.terminal.key_help import key_lines
from sheetgen.cli.terminal.keys import BACKSPACE, ESCAPE
from sheetgen.errors import BadInput
from sheetgen.files.names import name_key
from sheetgen.files.text import whole_number
from sheetgen.game import Result
from sheetgen.locales import Message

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
