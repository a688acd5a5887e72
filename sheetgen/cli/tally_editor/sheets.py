"""Typing in the players' sheets, row by row."""

from collections.abc import Sequence
from contextlib import suppress

from sheetgen.cli.tally_editor.draft import Draft
from sheetgen.cli.tally_editor.row import Back, RowPrompt
from sheetgen.cli.terminal import console
from sheetgen.errors import BadInput
from sheetgen.files.names import split_names, tell_apart
from sheetgen.game import OPEN_ROW, Row
from sheetgen.game.rows import is_complete, sheet_faults
from sheetgen.game.scoring import total_of
from sheetgen.tally.model import Tally
from sheetgen.tally.notation import format_row, parse_row


class SheetPrompt:
    def __init__(self, prompt: RowPrompt) -> None:
        self.prompt, self.t, self.keys, self.out = prompt, prompt.t, prompt.keys, prompt.out
        self.players: dict[str, list[Row]] = {}
        self.draft = Draft()
        self._typing: tuple[str, int] | None = None  # the player and the row at the prompt

    @property
    def tally(self) -> Tally:
        return Tally(self.prompt.layout, self.players)

    @property
    def begun(self) -> list[str]:
        return [name for name, rows in self.players.items() if rows[0] != OPEN_ROW]

    def take(self, tally: Tally) -> None:
        self.prompt.layout = tally.layout
        self.players = {name: list(rows) for name, rows in tally.players.items()}

    def keep(self) -> bool:
        """Write the draft, with as much of the row at the prompt as is legal."""
        if self._typing:
            name, index = self._typing
            for end in range(len(self.prompt.typed) + 1):
                with suppress(BadInput):
                    numbers = self.prompt.layout.rows[index]
                    self.players[name][index] = parse_row(numbers, self.prompt.typed[:end])
        return bool(self.begun) and self.draft.save(self.tally)

    def add(self, names: Sequence[str] = ()) -> None:
        """Take in more players' sheets. Without names, ask for them."""
        new = tell_apart([*self.players, *(names or self._ask_names())])[len(self.players) :]
        self.players |= {name: [OPEN_ROW] * len(self.prompt.layout.rows) for name in new}
        for name in new:
            self.enter(name)

    def show(self, name: str, rows: int) -> None:
        """The legend, the player's name and their first rows."""
        print(file=self.out)
        self.prompt.say(self.t("score.legend" if self.keys.is_terminal else "score.legend_lines"))
        if self.prompt.may_leave and self.keys.is_terminal:
            self.prompt.say(self.t("score.escape"))
        print(console.bold(name, self.out), file=self.out)
        for index in range(rows):
            self._echo(name, index)

    def enter(self, name: str, announce: bool = True) -> None:
        """Ask for a player's rows from the first unfinished one, until one stays unfinished."""
        rows = self.players[name]
        index = sum(map(is_complete, rows))
        if announce:
            self.show(name, index)
        typed = format_row(rows[index], "").rstrip(".") if index < len(rows) else ""
        while index < len(rows):
            self._typing, rows[index] = (name, index), OPEN_ROW
            try:
                rows[index] = self.prompt.ask(index, typed)
            except Back:
                if index and console.can_steer(self.out):
                    print("\x1b[A", end="", file=self.out)
                typed = format_row(rows[index - 1], "")[:-1] if index else ""
                index = max(index - 1, 0)
                continue
            self._entered(name, index)
            if not is_complete(rows[index]):
                return
            index, typed = index + 1, ""

    def retype(self, name: str, index: int) -> None:
        """Replace one row, unless the rows around it forbid that. Enter alone keeps it."""
        rows = self.players[name]
        while True:
            with suppress(Back):
                row = self.prompt.ask(index)
                self.prompt.clear()
                if row == OPEN_ROW and self.prompt.was_empty:
                    return
                changed = [*rows[:index], row, *rows[index + 1 :]]
                if not (fault := next(sheet_faults(self.prompt.layout, changed), None)):
                    break
                self.prompt.say(self.t.say(fault), "    ")
        goes_on = is_complete(row) and not is_complete(rows[index])
        rows[index] = row
        self._entered(name, index)
        if goes_on:
            self.enter(name, announce=False)

    def _ask_names(self) -> list[str]:
        while True:
            try:
                names = split_names(self.keys.line(self.t("score.who") + " ", self.out))
                if names or self.players:
                    return names
            except BadInput as error:
                self.prompt.say(error.worded(self.t.language))

    def _echo(self, name: str, index: int) -> None:
        rows = self.players[name]
        self.prompt.echo(index, rows[index], total_of(self.prompt.layout, rows[: index + 1]))

    def _entered(self, name: str, index: int) -> None:
        self._typing = None
        self._echo(name, index)
        if self.keys.is_terminal:
            self.keep()
