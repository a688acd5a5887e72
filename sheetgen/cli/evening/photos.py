"""Photos at the prompt: what was read is a proposal, until a person has confirmed it."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from sheetgen.cli.evening.editor import TallyEditor
from sheetgen.cli.evening.prompt import COUNT_ANYWAY, Prompt
from sheetgen.cli.reports.scanned import cell_name, sheet_text
from sheetgen.game import Cell
from sheetgen.game.reach import Turns
from sheetgen.game.rows import Place, row_slips
from sheetgen.scan.pile import ScannedGame, ScannedSheet
from sheetgen.scan.throws import settled
from sheetgen.tally.notation import format_row, read_cells


class _Back(Exception):
    """The user wants the question before this one."""


@dataclass
class PhotoPrompt:
    prompt: Prompt
    turns: Turns | None
    stopped: bool = False  # the user has ended the questions
    _explained: bool = False
    _not_twins: set[tuple[str, str]] = field(default_factory=set)

    def settle(self, game: ScannedGame) -> ScannedGame:
        """Ask about twins and doubtful cells. Whatever is not answered stays as it is."""
        game, done = self._without_twins(game), list[ScannedSheet]()
        while len(done) < len(game.sheets):
            try:
                done.append(self._settle_sheet(game.sheets[len(done)]))
            except _Back:
                asked = [at for at in range(len(done)) if game.sheets[at].card.doubts]
                del done[max(asked, default=len(done)) :]
        return self._without_twins(replace(game, sheets=tuple(done)))

    def confirm(self, game: ScannedGame, recorded: Collection[str]) -> TallyEditor | None:
        """Show the rows for a last look, except those of ``recorded`` players.

        Gives the confirmed tally's editor, or None if the user stops.
        """
        editor = TallyEditor(self.prompt, game.dice(self.turns), game.printed)
        editor.take(game.tally)
        editor.draft.keeps_file = False
        if empty := [one.name for one in game.sheets if one.card.is_blank]:
            self.prompt.say(self.prompt.t("scan.left_out_empty", names=empty))
            editor.draft.absent |= set(empty)
        if set(editor.draft.present) - set(recorded):
            self.stopped = not editor.compare_with_paper(recorded)
        return None if self.stopped else editor

    def _without_twins(self, game: ScannedGame) -> ScannedGame:
        t = self.prompt.t
        for first, second in () if self.stopped else game.twins:
            if (first.name, second.name) in self._not_twins:
                continue
            self.prompt.say(t("scan.which_twin", first=first.name, second=second.name))
            menu = [
                t("scan.key.only", key=key, name=one.name, file=one.file)
                for key, one in enumerate((first, second), 1)
            ]
            key = self.prompt.choose([*menu, t("scan.key.both"), t("scan.key.stop")], [*"123q"])
            if key in ("1", "2"):
                kept = first if key == "1" else second
                if first.sheet.player:  # the second got a number only to tell it apart
                    kept = replace(kept, name=first.name)
                sheets = (kept if one is first else one for one in game.sheets if one is not second)
                return self._without_twins(replace(game, sheets=tuple(sheets)))
            if key == "q":
                self.stopped = True
                break
            self._not_twins.add((first.name, second.name))
        return game

    def _settle_sheet(self, scanned: ScannedSheet) -> ScannedSheet:
        if self.stopped or not scanned.card.doubts:
            return scanned
        self.prompt.write(sheet_text(self.prompt.t, scanned, as_it_stands=True))
        if not self._explained:
            self.prompt.say(self.prompt.t("scan.how_to_answer"), "  ")
            self._explained = True
        steps = [scanned]
        while steps[-1].card.doubts or steps[-1].card.uncounted:
            try:
                steps.append(self._step(steps[-1]))
            except _Back:
                steps.pop()
                if not steps:
                    raise
            except EOFError:
                self.stopped = True
                break
        return next(step for step in reversed(steps) if not step.card.uncounted)

    def _step(self, scanned: ScannedSheet) -> ScannedSheet:
        """Ask about the next doubt or, once all are answered, about the cells behind a slip."""
        t, card = self.prompt.t, scanned.card
        if card.doubts:
            guess = scanned.reading.as_it_stands().card.cell(card.doubts[0])
            scanned = self._answered(scanned, card.doubts[0], guess)
            return replace(scanned, reading=settled(scanned.reading, self.turns))
        slip = card.uncounted[0]
        self.prompt.say(f"{t.say(slip.message)} {t('scan.count_anyway')}", "  ")
        for place in sorted(slip.causes):
            scanned = self._answered(scanned, place, card.cell(place))
            if slip in scanned.card.counted:
                break
        return scanned

    def _answered(self, scanned: ScannedSheet, place: Place, guess: Cell) -> ScannedSheet:
        """Ask for one cell. A ! takes the guess, and counts the sheet's slips."""
        t, printed = self.prompt.t, [scanned.sheet.layout.rows[place[0]][place[1]]]
        while True:
            shown = format_row([guess])
            typed = self._typed(t("scan.question", cell=cell_name(scanned, place), guess=shown))
            counts = self.prompt.allow_slips or typed == COUNT_ANYWAY
            text = shown if typed in ("", COUNT_ANYWAY) else typed
            (cell, *_), unreadable = read_cells(printed, [text])
            if unreadable:
                self.prompt.say(t.say(unreadable[0].at(cell=None)), "    ")
            elif not counts and (slip := next(row_slips(printed, [cell]), None)):
                guess, said = cell, t.say(slip.message.at(cell=None))
                self.prompt.say(f"{said} {t('scan.count_anyway')}", "    ")
            else:
                reading = scanned.reading.answered({place: cell})
                return replace(scanned, reading=reading.with_slips_counted() if counts else reading)

    def _typed(self, question: str) -> str:
        typed = self.prompt.keys.line(f"  {question} ", self.prompt.out).lower()
        if typed in ("q", "b"):
            raise EOFError if typed == "q" else _Back
        return typed
