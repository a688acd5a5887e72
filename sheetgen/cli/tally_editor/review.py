"""The last look at a typed tally, where anything can be corrected."""

from contextlib import suppress

from sheetgen.cli.reports.ranking import ranking_lines
from sheetgen.cli.tally_editor.sheets import SheetPrompt
from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.keys import BACKSPACE, ENTER
from sheetgen.errors import BadInput
from sheetgen.files.names import name_key, tell_apart
from sheetgen.files.text import whole_number
from sheetgen.game.rows import is_complete


class Review:
    def __init__(self, sheets: SheetPrompt) -> None:
        self.sheets, self.prompt = sheets, sheets.prompt
        self.t, self.keys, self.out = sheets.t, sheets.keys, sheets.out

    def run(self) -> None:
        while True:
            ranking = ranking_lines(self.t, self.sheets.tally.result(), self.out)
            lines = [*ranking, "", *console.wrapped(self.t("score.review"))]
            print("\n".join(["", *lines]), file=self.out, flush=True)
            if not (key := self._choice()):
                break
            if key == "a":
                self.sheets.add()
            elif name := self._which_player():
                (self._correct if key == "c" else self._rename)(name)
        if self.keys.is_terminal and console.can_steer(self.out):  # the final ranking follows
            print(f"\x1b[{len(lines)}A\r\x1b[J", end="", file=self.out, flush=True)

    def _choice(self) -> str:
        while True:
            key = self.keys.command()
            if self.prompt.is_habit(key or ENTER):
                print(self.t("score.finish_again"), end="", file=self.out, flush=True)
                continue
            self.prompt.clear()
            if (key := {BACKSPACE: "c", "q": ""}.get(key, key)) in ("", "a", "c", "n"):
                return key
            if not self.keys.is_terminal:
                self.prompt.say(self.t("score.review"))

    def _ask(self, question: str) -> str:
        return self.keys.line(f"{question} ", self.out)

    def _correct(self, name: str) -> None:
        rows = self.sheets.players[name]
        reach = min(sum(map(is_complete, rows)) + 1, len(rows))
        self.sheets.show(name, reach)
        number = whole_number(self._ask(self.t("score.which_row", most=reach)))
        if number is None or not 1 <= number <= reach:
            self.prompt.say(self.t("score.unchanged"))
        else:
            self.prompt.say(self.t("score.retype"))
            self.sheets.retype(name, number - 1)

    def _rename(self, name: str) -> None:
        players = self.sheets.players
        answer = self._ask(self.t("score.new_name", name=name))
        others = [other for other in players if other != name]
        if answer == "-" and others:
            del players[name]
        elif answer.strip("-"):
            with suppress(BadInput):
                new = tell_apart([*others, answer])[-1]
                self.sheets.players = {new if n == name else n: r for n, r in players.items()}

    def _which_player(self) -> str | None:
        """By the number shown, by name, or by as much of a name as tells it from the others."""
        names = list(self.sheets.players)
        if len(names) == 1:
            return names[0]
        self.prompt.say("   ".join(f"{number} {name}" for number, name in enumerate(names, 1)))
        while answer := name_key(self._ask(self.t("score.which_player"))):
            found = [name for at, name in enumerate(names, 1) if answer == str(at)]
            found = found or [name for name in names if name_key(name) == answer]
            found = found or [name for name in names if name_key(name).startswith(answer)]
            if len(found) == 1:
                return found[0]
            self.prompt.say(self.t("score.no_such_player", most=len(names)))
        return None
