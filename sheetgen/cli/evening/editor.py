"""One game at the prompt: typing its sheets, and a last look with corrections."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from sheetgen.cli.evening.draft import DraftTally, latest_draft
from sheetgen.cli.evening.prompt import BackToDice, Prompt
from sheetgen.cli.evening.sheets import ADD, MORE_ROWS, TOTAL, SheetPrompt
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

_MENU = {"c": "correct", "n": "name", "a": "add_players"}


class TallyEditor:
    """With ``turns``, the sheets are checked against the dice, in the colours of ``printed``."""

    def __init__(
        self, prompt: Prompt, turns: Turns | None = None, printed: Sequence[Sheet] = ()
    ) -> None:
        self.prompt, self.t, self.draft = prompt, prompt.t, DraftTally(prompt.layout)
        self.sheets = SheetPrompt(prompt, self.draft)
        self.turns, self.printed = turns, printed

    def result(self) -> Result:
        layout, everybody = self.draft.layout, len(self.draft.cards)
        printed = self.printed or (standard_sheets(layout, everybody) if self.turns else ())
        return self.draft.tally.result(self.turns, printed, self.draft.late)

    def show(self, as_json: bool = False) -> None:
        show_result(self.t, self.result(), as_json)

    def type_in(self, names: Sequence[str]) -> None:
        """Ask for the sheets that are still missing, and then for a last look at all."""
        draft = self.draft
        try:
            if not draft.cards and not self._resumed(names):
                while not draft.seat(names):
                    names = self.prompt.ask_names(self.t("score.who"))
            self.sheets.walk(draft.present, max(map(draft.present.index, draft.begun), default=0))
        except EOFError:
            if self.prompt.keys.is_terminal:  # sheets are missing, so there is no winner yet
                raise KeyboardInterrupt from None
            if not draft.cards:
                raise BadInput(msg("score.nothing_typed")) from None
        self.review()

    def edit(self, tally: Tally) -> None:
        for line in left_out(tally.skipped):
            self.prompt.say(self.t.say(line))
        for warning in tally.warnings:
            self.prompt.say(self.t("cli.note", text=warning))
        self.take(tally)
        self.review()

    def take(self, tally: Tally) -> None:
        self.draft.take(tally)
        self.prompt.layout = tally.layout

    def review(self) -> None:
        """Show the ranking and take corrections, until the user is content."""
        with suppress(EOFError):
            while self._corrected_once():
                if self.prompt.keys.is_terminal:
                    self.draft.save()

    @contextmanager
    def drafted(self) -> Iterator[None]:
        """Leave what was typed in the draft's file, unless all goes well inside."""
        t, draft = self.t, self.draft
        try:
            yield
        except (KeyboardInterrupt, SheetgenError):
            self.prompt.clear()
            if draft.save():
                console.warn("\n".join(["", *console.wrapped(t("score.kept")), str(draft.file)]))
            elif draft.begun:
                console.warn(f"\n{t('score.not_kept')}\n{dump_yaml(draft.tally).decode()}")
            raise
        except BackToDice:
            self.prompt.clear()
            draft.save()
            raise
        draft.delete_file()

    def _resumed(self, names: Sequence[str]) -> bool:
        """Offer the draft of an earlier tally. One that is turned down stays, unless deleted."""
        if self.prompt.keys.is_terminal and (earlier := latest_draft(names)):
            self.prompt.say(self.t("score.resume", names=earlier.present))
            menu = (self.t(f"score.key.{name}") for name in ("resume", "new", "delete_draft"))
            key = self.prompt.choose(menu, ["", *YES, "n", "d"])
            if key == "d":
                earlier.delete_file()
            elif key != "n":
                self.take(earlier.tally)
                self.draft.file = earlier.file
                return True
        return False

    def _corrected_once(self) -> bool:
        """Show the ranking with its menu, and do what is chosen. False means that it was Enter."""
        result, last = self.result(), self.draft.present[-1]
        hints = {p.name: p.fit.note for p in result.players if p.fit and p.fit.note}
        key = self._choice(result, hints, last)
        if key in ("", "q"):
            return False
        if key == ESCAPE:
            raise BackToDice
        if key in ("a", ADD):
            self.sheets.walk(self.sheets.ask_who_else())
        elif key == MORE_ROWS:
            self.sheets.enter_more_rows(last)
        elif key == BACKSPACE:
            names = list(self.draft.cards)
            self.sheets.walk(names, len(names) - 1, reopen=True)
        elif key == "l":
            self._correct(*next(iter(hints.items())))
        elif name := self._which_player():
            self._rename(name) if key == "n" else self._correct(name)
        return True

    def _choice(self, result: Result, hints: dict[str, Message], last: str) -> str:
        t, out = self.t, self.prompt.out
        notes = note_lines(t, result, out) if self.prompt.keys.is_terminal else []
        lines = ["", *ranking_lines(t, result, out), *([""] if notes else []), *notes]
        self.prompt.write(*lines)
        menu = {"": t("score.key.finish")}
        menu |= {"l": t("score.key.look", name=next(iter(hints)))} if hints else {}
        menu |= {key: t(f"score.key.{name}") for key, name in _MENU.items()}
        menu |= self.sheets.offer_more_rows(last)
        menu |= {ESCAPE: t("score.key.dice")} if self.prompt.may_leave else {}
        key = self.prompt.choose(
            [*menu.values(), t("roll.key.rules")], [*menu, "q", ADD, BACKSPACE]
        )
        if key in ("", "q", ESCAPE):  # the final ranking follows
            self.prompt.clear(len(lines) - 1)
        return key

    def _correct(self, name: str, hint: Message | None = None) -> None:
        """Retype a total or a row. The row is asked for, unless the hint names it."""
        card, most = self.draft.cards[name], len(self.draft.layout.rows)
        self.sheets.show(name, len(card.begun_rows))
        if hint:
            self.prompt.say(self.t.say(hint.at(player=name)))
        if card.total is not None:
            answer = TOTAL
        elif hint and (row := hint.params.get("row", hint.place.row)):
            answer = str(row)
        else:
            answer = self.prompt.ask(self.t("score.which_row", most=most)).lower()
        if answer == TOTAL:
            self.sheets.retype_total(name)
        elif (number := whole_number(answer)) and 1 <= number <= most:
            self.prompt.say(self.t("score.retype"))
            self.sheets.retype_row(name, number - 1)
        else:
            self.prompt.say(self.t("score.unchanged"))

    def _rename(self, name: str) -> None:
        answer = self.prompt.ask(self.t("score.new_name", name=name))
        if answer == "-" and len(self.draft.present) > 1:
            self.draft.absent.add(name)
        elif answer == "-":
            self.prompt.say(self.t("game.last_player"))
        elif answer:
            try:
                self.draft.rename(name, answer)
            except BadInput as error:
                self.prompt.say(error.worded(self.t.language))

    def _which_player(self) -> str | None:
        """By the number shown, by name, or by as much of a name as tells it from the others."""
        names = self.draft.present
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
