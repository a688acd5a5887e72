"""One game at the prompt: typing its sheets, and a last look with corrections."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress

from sheetgen.cli.evening.draft import DraftTally, draft_folder, latest_draft
from sheetgen.cli.evening.prompt import BackToDice, Prompt
from sheetgen.cli.evening.sheets import ADD, MORE_ROWS, TOTAL, SheetPrompt
from sheetgen.cli.reports.ranking import cell_lines, note_lines, ranking_lines, show_result
from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.key_help import key_lines
from sheetgen.cli.terminal.keys import BACKSPACE, ESCAPE, YES
from sheetgen.errors import BadInput, SheetgenError
from sheetgen.files.names import name_key
from sheetgen.files.skipped import left_out
from sheetgen.files.text import whole_number
from sheetgen.game import Result, Sheet
from sheetgen.game.reach import Turns
from sheetgen.history.past_game import PastGame
from sheetgen.locales import Message, msg
from sheetgen.tally.model import Tally
from sheetgen.tally.throws import standard_sheets
from sheetgen.tally.writing import dump_yaml

_MENU = {"c": "correct", "n": "name", "a": "add_players"}


class TallyEditor:
    """Types and corrects one tally. With ``turns``, it checks it against the dice.

    ``printed`` are the sheets that give each cell's colour for that check.
    """

    def __init__(
        self, prompt: Prompt, turns: Turns | None = None, printed: Sequence[Sheet] = ()
    ) -> None:
        self.prompt, self.t = prompt, prompt.t
        self.draft = DraftTally(prompt.layout, draft_folder(prompt.data))
        self.sheets = SheetPrompt(prompt, self.draft)
        self.turns, self.printed = turns, printed

    def sheets_to_check(self) -> Sequence[Sheet]:
        """The printed sheets, or else the standard ones for all players, absent ones included."""
        everybody = len(self.draft.cards)
        return self.printed or (standard_sheets(self.draft.layout, everybody) if self.turns else ())

    def result(self) -> Result:
        return self.draft.tally.result(self.turns, self.sheets_to_check(), self.draft.late)

    def show(self) -> None:
        show_result(self.t, self.result())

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

    def reopen(self, game: PastGame, seated: Sequence[str] = ()) -> None:
        """Take corrections to a recorded game. Its players are listed as they were ``seated``."""
        self.take(game.tally(), seated)
        self.draft.keeps_file = False
        self.review()

    def take(self, tally: Tally, order: Sequence[str] = ()) -> None:
        """Go on with this tally. The players named in ``order`` come first."""
        names = [*(name for name in order if name in tally.players), *tally.players]
        self.draft.cards = {name: tally.players[name] for name in names}
        self.draft.absent.clear()
        self.draft.layout = self.prompt.layout = tally.layout

    def review(self) -> None:
        """Show the ranking and take corrections, until the user is content."""
        t, out = self.t, self.prompt.out
        self._take_corrections(lambda result: ranking_lines(t, result, out), "score.key.finish")

    def compare_with_paper(self, hidden: Collection[str]) -> bool:
        """Show every cell of all but the ``hidden`` players, and take corrections.

        Gives whether the user confirmed the cells, and did not quit.
        """

        def view(result: Result) -> list[str]:
            cards = {n: card for n, card in self.draft.tally.players.items() if n not in hidden}
            return [*console.wrapped(self.t("scan.compare")), *cell_lines(self.t, cards)]

        return self._take_corrections(view, "scan.key.confirm", "scan.key.stop")

    @contextmanager
    def drafted(self) -> Iterator[None]:
        """Save the draft if the block is interrupted or fails, and delete it if it ends well."""
        t, draft = self.t, self.draft
        try:
            yield
        except (KeyboardInterrupt, SheetgenError):
            self.prompt.clear()
            if draft.save():
                console.warn("\n".join(["", *console.wrapped(t("score.kept")), str(draft.file)]))
            elif draft.begun and draft.keeps_file:
                console.warn(f"\n{t('score.not_kept')}\n{dump_yaml(draft.tally).decode()}")
            raise
        except BackToDice:
            self.prompt.clear()
            draft.save()
            raise
        draft.delete_file()

    def _resumed(self, names: Sequence[str]) -> bool:
        """Offer the draft of an earlier tally. One that is turned down stays, unless deleted."""
        if self.prompt.keys.is_terminal and (earlier := latest_draft(self.draft.folder, names)):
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

    def _take_corrections(self, view: Callable[[Result], list[str]], *ways_out: str) -> bool:
        """Show the view and take corrections until Enter, which gives True, or q (False)."""
        t, prompt = self.t, self.prompt
        with suppress(EOFError):
            while True:
                result = self.result()
                hints = {p.name: p.fit.note for p in result.players if p.fit and p.fit.note}
                notes = note_lines(t, result, prompt.out) if prompt.keys.is_terminal else []
                lines = ["", *view(result), *([""] if notes else []), *notes]
                prompt.write(*lines)
                menu = self._menu(hints)
                shown = [t(ways_out[0]), *menu.values(), *map(t, ways_out[1:]), t("roll.key.rules")]
                key = prompt.choose(shown, ["", "q", *menu, ADD, BACKSPACE])
                if key in ("", "q", ESCAPE):  # the final ranking, or the dice, take its place
                    prompt.clear(len(lines) - 1)
                if key in ("", "q"):
                    return not key
                self._handle_key(key, hints)
                if prompt.keys.is_terminal:
                    self.draft.save()
        return False

    def _menu(self, hints: Collection[str]) -> dict[str, str]:
        t = self.t
        menu = {"l": t("score.key.look", name=next(iter(hints)))} if hints else {}
        menu |= {key: t(f"score.key.{name}") for key, name in _MENU.items()}
        menu |= self.sheets.offer_more_rows(self.draft.present[-1])
        return menu | ({ESCAPE: t("score.key.dice")} if self.prompt.may_leave else {})

    def _handle_key(self, key: str, hints: dict[str, Message]) -> None:
        if key == ESCAPE:
            raise BackToDice
        if key in ("a", ADD):
            self.sheets.walk(self.sheets.ask_who_else())
        elif key == MORE_ROWS:
            self.sheets.enter_more_rows(self.draft.present[-1])
        elif key == BACKSPACE:
            names = list(self.draft.cards)
            self.sheets.walk(names, len(names) - 1, reopen=True)
        elif key == "l":
            self._correct(*next(iter(hints.items())))
        elif name := self._which_player():
            self._rename(name) if key == "n" else self._correct(name)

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
