"""The tally of one game from start to end: the sheets, the review, and every way out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from sheetgen.cli.tally_editor.draft import Draft
from sheetgen.cli.tally_editor.prompt import YES, Prompt
from sheetgen.cli.tally_editor.review import Review
from sheetgen.cli.tally_editor.row import Left
from sheetgen.cli.tally_editor.sheets import SheetPrompt
from sheetgen.cli.tally_editor.so_far import SoFar
from sheetgen.cli.terminal import console
from sheetgen.errors import BadInput, SheetgenError
from sheetgen.files.skipped import left_out
from sheetgen.game import Result, Sheet
from sheetgen.game.reach import Turns
from sheetgen.locales import msg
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
