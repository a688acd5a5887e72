"""Typing in the players' sheets, one after another."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from sheetgen.cli.evening.draft import Draft, SoFar
from sheetgen.cli.evening.prompt import COUNT_ANYWAY, Instead, Prompt, RowPrompt
from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.keys import BACKSPACE, ESCAPE
from sheetgen.errors import BadInput
from sheetgen.game import OPEN_ROW, Row
from sheetgen.game.rows import is_complete, sheet_faults
from sheetgen.game.scoring import total_of
from sheetgen.tally.notation import format_row, parse_row

TOTAL, ROWS, ABSENT, ADD = "t", "r", "n", "+"

Offers = dict[str, str]  # keys, each with its help


class SheetPrompt:
    def __init__(self, prompt: Prompt, so_far: SoFar) -> None:
        self.prompt, self.t, self.so_far, self.row = prompt, prompt.t, so_far, RowPrompt(prompt)
        self.draft = Draft()
        self.may_leave = False  # for the dice
        self._totals_alone = False  # whoever has added up one sheet has most likely added up all
        self._typing: tuple[str, int] | None = None  # the player and the row at the prompt

    def keep(self) -> bool:
        """Write the draft, with as much of the row at the prompt as is legal."""
        so_far = self.so_far
        if self._typing:
            (name, index), self._typing = self._typing, None
            for end in range(1, len(self.row.typed) + 1):
                with suppress(BadInput):
                    row = parse_row(so_far.layout.rows[index], self.row.typed[:end])
                    so_far.rows(name)[index] = row
        return bool(so_far.begun) and self.draft.save(so_far.tally)

    def ask_who_else(self) -> list[str]:
        known = set(self.so_far.players)
        seated = self.so_far.seat(self.prompt.ask_names(self.t("score.who_else")))
        self.so_far.late |= set(seated) - known
        return seated

    def walk(self, names: Sequence[str], at: int = 0, reopen: bool = False) -> None:
        """Ask for these players' sheets. Backspace leads from one into the sheet before it."""
        queue, absent = list(names), self.so_far.absent
        while at < len(queue):
            name, before = queue[at], queue[at - 1] if at else ""
            absent.discard(name)
            offers = {BACKSPACE: ""} if before else {}
            offers |= {ABSENT: self.t("score.key.absent")} if len(self.so_far.present) > 1 else {}
            offers |= {ADD: self.t("score.key.add")} | self.offer_to_go_on(before)
            try:
                self._enter(name, offers, reopen)
                at, reopen = at + 1, False
            except Instead as instead:
                reopen = instead.key == BACKSPACE
                at += {BACKSPACE: -1, ABSENT: 1}.get(instead.key, 0)
                self.prompt.clear(2)
                if instead.key == ABSENT:
                    absent.add(name)
                    self.prompt.write("", *console.wrapped(self.t("score.left_out", name=name)))
                elif instead.key == ADD:
                    queue += [new for new in self.ask_who_else() if new not in queue[at:]]
                elif instead.key == COUNT_ANYWAY:
                    self.go_on_below(before)

    def offer_to_go_on(self, name: str) -> Offers:
        short = console.fitted(name, 20).strip()
        offer = {COUNT_ANYWAY: self.t("score.key.go_on", name=short)}
        return offer if self.so_far.stops_short(name) else {}

    def go_on_below(self, name: str) -> None:
        """Ask for the rows below an unfinished one, which are counted anyway."""
        self.so_far.slipped.add(name)
        index = self.so_far.last_begun(name) + 1
        self.show(name, index)
        self._enter_rows(name, index)

    def show(self, name: str, rows: int) -> None:
        """The player's name and their first rows."""
        self.prompt.write("")
        if not self.prompt.is_live:
            self.prompt.write(*self.row.legend())
        self.prompt.write(console.bold(console.fitted(name, 60).strip(), self.prompt.out))
        for index in range(min(rows, len(self.so_far.rows(name)))):
            self._echo(name, index)

    def retype(self, name: str, index: int) -> None:
        """Replace one row, and go on below it if that was not possible before. Enter keeps it."""
        self.row.others = {}
        row = self.row.ask(index, clashes=partial(self.so_far.clashes, name, index))
        if row is None:
            return self.prompt.clear()
        goes_on = is_complete(row) and not is_complete(self.so_far.rows(name)[index])
        self._entered(name, index, row)
        if goes_on and index == self.so_far.last_begun(name):
            self._enter_rows(name, index + 1)

    def retype_total(self, name: str) -> None:
        """Replace a sheet by its total, or a total by another or by rows. Enter keeps it."""
        is_total = not self.so_far.rows(name)
        self.row.others = {ROWS: self.t("score.key.rows")} if is_total else {}
        try:
            total = self.row.ask_total()
            self.prompt.clear() if total is None else self._total_entered(name, total)
        except Instead:
            self.so_far.clear(name)
            self._enter_rows(name, 0)

    def _enter(self, name: str, offers: Offers, reopen: bool) -> None:
        """Ask for what is missing of a sheet. ``reopen`` takes its last key back first."""
        sheet, index = self.so_far.players[name], self.so_far.last_begun(name)
        as_total = isinstance(sheet, int) or (self._totals_alone and self.so_far.is_blank(name))
        typed = str(sheet) if isinstance(sheet, int) else format_row(sheet[index], "").rstrip(".")
        if reopen:
            typed = typed[:-1]
        elif not isinstance(sheet, int) and is_complete(sheet[index]):
            index, typed = index + 1, ""
        self.show(name, index)
        while True:
            try:
                if as_total:
                    return self._enter_total(name, typed, offers)
                return self._enter_rows(
                    name, index, typed, {TOTAL: self.t("score.key.total")} | offers
                )
            except Instead as instead:
                self._typing = None
                self.so_far.clear(name)
                if instead.key not in (TOTAL, ROWS):
                    raise
                as_total, index, typed = instead.key == TOTAL, 0, self.row.typed
                self._totals_alone = as_total and self.prompt.keys.is_terminal

    def _enter_total(self, name: str, typed: str, offers: Offers) -> None:
        self._offer({ROWS: self.t("score.key.rows")} | offers)
        while (total := self.row.ask_total(typed)) is None:
            typed = ""
        self._total_entered(name, total)

    def _enter_rows(
        self, name: str, index: int, typed: str = "", offers: Offers | None = None
    ) -> None:
        """Ask for rows until one stays unfinished. The ``offers`` are made at the first."""
        rows = self.so_far.rows(name)
        while index < len(rows):
            self._offer({BACKSPACE: ""} if index else offers or {})
            self._typing, rows[index] = (name, index), OPEN_ROW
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

    def _offer(self, offers: Offers) -> None:
        self.row.others = offers | ({ESCAPE: self.t("score.key.dice")} if self.may_leave else {})

    def _entered(self, name: str, index: int, row: Row) -> None:
        self._typing, self.so_far.rows(name)[index] = None, row
        if self.row.counted:
            self.so_far.slipped.add(name)
        self._echo(name, index)
        if self.prompt.keys.is_terminal:
            self.keep()

    def _total_entered(self, name: str, total: int) -> None:
        self.so_far.players[name] = total
        self.row.echo_total(total)
        if self.prompt.keys.is_terminal:
            self.keep()

    def _echo(self, name: str, index: int) -> None:
        layout, rows = self.so_far.layout, self.so_far.rows(name)
        slipped = any(fault.place.row == index + 1 for fault in sheet_faults(layout, rows))
        self.row.echo(index, rows[index], total_of(layout, rows[: index + 1]), slipped)
