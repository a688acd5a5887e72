"""Typing in the players' sheets, one after another."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from sheetgen.cli.tally_editor.draft import Draft
from sheetgen.cli.tally_editor.prompt import Prompt
from sheetgen.cli.tally_editor.row import COUNT_ANYWAY, Instead, RowPrompt
from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.keys import BACKSPACE, ESCAPE
from sheetgen.errors import BadInput
from sheetgen.files.names import tell_apart
from sheetgen.game import OPEN_ROW, Row
from sheetgen.game.rows import is_complete, padded, sheet_faults
from sheetgen.game.scoring import total_of
from sheetgen.locales import Message
from sheetgen.tally.model import Tally
from sheetgen.tally.notation import format_row, parse_row

TOTAL, ROWS, ABSENT, ADD = "t", "r", "n", "+"


class SheetPrompt:
    def __init__(self, prompt: Prompt, may_leave: bool = False) -> None:
        self.prompt, self.t, self.row = prompt, prompt.t, RowPrompt(prompt)
        self.may_leave = may_leave
        self.players: dict[str, list[Row] | int] = {}
        self.absent: set[str] = set()
        self.slipped: set[str] = set()  # whose slips are counted
        self.late: set[str] = set()  # who may have missed turns
        self.draft = Draft()
        self._totals_alone = False  # whoever has added up one sheet has most likely added up all
        self._typing: tuple[list[Row], int] | None = None  # the sheet and the row at the prompt

    @property
    def tally(self) -> Tally:
        present = {name: sheet for name, sheet in self.players.items() if name not in self.absent}
        return Tally(self.prompt.layout, present, allow_slips=frozenset(self.slipped))

    @property
    def begun(self) -> list[str]:
        return [name for name, sheet in self.tally.players.items() if sheet != self._blank()]

    def take(self, tally: Tally) -> None:
        self.prompt.layout, self.slipped = tally.layout, set(tally.allow_slips)
        self.players = {
            name: sheet if isinstance(sheet, int) else list(padded(tally.layout, sheet))
            for name, sheet in tally.players.items()
        }

    def seat(self, names: Sequence[str]) -> list[str]:
        """Give these players empty sheets. Whoever was left out takes their own back."""
        back = [name for name in names if name in self.absent]
        self.absent -= set(back)
        new = tell_apart([*self.players, *(n for n in names if n not in back)])[len(self.players) :]
        self.players |= {name: self._blank() for name in new}
        return [*back, *new]

    def ask_who_else(self) -> list[str]:
        new = self.seat(self.prompt.ask_names(self.t("score.who_else")))
        self.late.update(new)
        return new

    def rename(self, name: str, new: str) -> None:
        if new in self.absent:
            self.absent.remove(new)
            del self.players[new]
        self.players = {new if n == name else n: sheet for n, sheet in self.players.items()}
        for names in (self.slipped, self.late):
            if name in names:
                names.remove(name)
                names.add(new)

    def keep(self) -> bool:
        """Write the draft, with as much of the row at the prompt as is legal."""
        if self._typing:
            (rows, index), self._typing = self._typing, None
            for end in range(1, len(self.row.typed) + 1):
                with suppress(BadInput):
                    rows[index] = parse_row(self.prompt.layout.rows[index], self.row.typed[:end])
        return bool(self.begun) and self.draft.save(self.tally)

    def walk(self, names: Sequence[str], at: int = 0) -> None:
        """Ask for these players' sheets. Backspace leads from one into the sheet before it."""
        queue, reopen = list(names), False
        while at < len(queue):
            name, before = queue[at], queue[at - 1] if at else ""
            self.absent.discard(name)
            offers = {BACKSPACE: ""} if before else {}
            offers |= {ABSENT: self.t("score.key.absent")} if len(self.tally.players) > 1 else {}
            offers |= {ADD: self.t("score.key.add")} | self.offer_to_go_on(before)
            try:
                self.enter(name, offers, reopen)
                at, reopen = at + 1, False
            except Instead as instead:
                self.prompt.clear(2)
                reopen = instead.key == BACKSPACE
                at += {BACKSPACE: -1, ABSENT: 1}.get(instead.key, 0)
                if instead.key == ABSENT:
                    self.absent.add(name)
                    self.prompt.write("", *console.wrapped(self.t("score.left_out", name=name)))
                elif instead.key == ADD:
                    queue += [new for new in self.ask_who_else() if new not in queue[at:]]
                elif instead.key == COUNT_ANYWAY:
                    self.go_on_below(before)

    def enter(self, name: str, offers: dict[str, str], reopen: bool = False) -> None:
        """Ask for what is missing of a sheet. ``reopen`` takes its last key back first."""
        sheet = self.players[name]
        as_total = isinstance(sheet, int) or (self._totals_alone and sheet == self._blank())
        if isinstance(sheet, int):
            index, typed = 0, str(sheet)[: -1 if reopen else None]
        else:
            index = self._last_begun(sheet)
            typed = format_row(sheet[index], "").rstrip(".")[: -1 if reopen else None]
            if is_complete(sheet[index]) and not reopen:
                index, typed = index + 1, ""
        self.show(name, index)
        while True:
            try:
                if as_total:
                    return self._enter_total(name, typed, offers)
                return self._enter_rows(name, index, typed, offers)
            except Instead as instead:
                self._typing = None
                self.players[name] = self._blank()
                if instead.key not in (TOTAL, ROWS):
                    raise
                as_total = self._totals_alone = instead.key == TOTAL
                index, typed = 0, self.row.typed

    def offer_to_go_on(self, name: str) -> dict[str, str]:
        """The key for a sheet that has more rows below an unfinished one."""
        rows = self.players.get(name) if name not in self.absent else None
        if not isinstance(rows, list) or rows == self._blank() or rows[-1] != OPEN_ROW:
            return {}
        if is_complete(rows[self._last_begun(rows)]):
            return {}
        return {COUNT_ANYWAY: self.t("score.key.go_on", name=console.fitted(name, 20).strip())}

    def go_on_below(self, name: str) -> None:
        self.slipped.add(name)
        index = self._last_begun(self._rows(name)) + 1
        self.show(name, index)
        self._enter_rows(name, index, "", {})

    def show(self, name: str, rows: int | None = None) -> None:
        """The player's name and their first rows, or else all that they have handed in."""
        self.prompt.write("")
        if not self.prompt.is_live:
            self.prompt.say(self.t("score.legend_lines"))
        self.prompt.write(console.bold(console.fitted(name, 60).strip(), self.prompt.out))
        sheet = self.players[name]
        if rows is None and isinstance(sheet, int):
            self.row.echo_total(sheet)
        elif not isinstance(sheet, int):
            for index in range(self._last_begun(sheet) + 1 if rows is None else rows):
                self._echo(name, index)

    def retype(self, name: str, index: int) -> None:
        """Replace one row, and go on below it if that was not possible before. Enter keeps it."""
        rows, self.row.others = self._rows(name), {}
        row = self.row.ask(index, clashes=partial(self._clashes, rows, index))
        if row is None:
            return self.prompt.clear()
        goes_on = is_complete(row) and not is_complete(rows[index])
        self._entered(name, index, row)
        if goes_on and index == self._last_begun(rows):
            self._enter_rows(name, index + 1, "", {})

    def retype_total(self, name: str) -> None:
        """Replace a sheet by its total, or a total by another or by rows. Enter keeps it."""
        self.row.others = {ROWS: self.t("score.key.rows")}
        try:
            if (total := self.row.ask_total()) is None:
                return self.prompt.clear()
            self._total_entered(name, total)
        except Instead:
            self.players[name] = self._blank()
            self._enter_rows(name, 0, "", {})

    def _enter_total(self, name: str, typed: str, offers: dict[str, str]) -> None:
        self._offer({ROWS: self.t("score.key.rows")} | offers)
        while (total := self.row.ask_total(typed)) is None:
            typed = ""
        self._total_entered(name, total)

    def _enter_rows(self, name: str, index: int, typed: str, offers: dict[str, str]) -> None:
        """Ask for rows until one stays unfinished. At the first, there are the ``offers`` too."""
        rows, first = self._rows(name), {TOTAL: self.t("score.key.total")} if offers else {}
        while index < len(rows):
            self._offer({BACKSPACE: ""} if index else first | offers)
            self._typing, rows[index] = (rows, index), OPEN_ROW
            try:
                row = self.row.ask(index, typed) or OPEN_ROW
            except Instead:
                if not index:
                    raise
                self.prompt.clear(1)
                index, typed = index - 1, format_row(rows[index - 1], "")[:-1]
                continue
            self._entered(name, index, row)
            if not is_complete(row):
                return
            index, typed = index + 1, ""

    def _offer(self, keys: dict[str, str]) -> None:
        self.row.others = keys | ({ESCAPE: self.t("score.key.dice")} if self.may_leave else {})

    def _clashes(self, rows: list[Row], index: int, row: Row) -> Iterator[Message]:
        """The slips between rows that this one would bring, beyond those that are counted."""
        layout, changed = self.prompt.layout, [*rows[:index], row, *rows[index + 1 :]]
        known = [fault.params for fault in sheet_faults(layout, rows)]
        for fault in sheet_faults(layout, changed):
            if fault.key == "game.below_unfinished" and fault.params not in known:
                known.append(fault.params)
                yield fault

    def _entered(self, name: str, index: int, row: Row) -> None:
        self._typing, self._rows(name)[index] = None, row
        if self.row.counted:
            self.slipped.add(name)
        self._echo(name, index)
        if self.prompt.keys.is_terminal:
            self.keep()

    def _total_entered(self, name: str, total: int) -> None:
        self.players[name] = total
        self.row.echo_total(total)
        if self.prompt.keys.is_terminal:
            self.keep()

    def _echo(self, name: str, index: int) -> None:
        layout, rows = self.prompt.layout, self._rows(name)
        slipped = any(fault.place.row == index + 1 for fault in sheet_faults(layout, rows))
        self.row.echo(index, rows[index], total_of(layout, rows[: index + 1]), slipped)

    def _rows(self, name: str) -> list[Row]:
        sheet = self.players[name]
        return sheet if isinstance(sheet, list) else self._blank()

    def _blank(self) -> list[Row]:
        return [OPEN_ROW] * len(self.prompt.layout.rows)

    @staticmethod
    def _last_begun(rows: Sequence[Row]) -> int:
        return max((index for index, row in enumerate(rows) if row != OPEN_ROW), default=0)
