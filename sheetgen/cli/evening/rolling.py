"""What ``roll`` does: the dice, the tally, and the rematch."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.dice_screen import DiceScreen
from sheetgen.cli.terminal.key_help import RULES, show_rules
from sheetgen.cli.terminal.keys import YES, Keyboard
from sheetgen.errors import IllegalMove, SheetgenError
from sheetgen.files.names import NameList, name_key
from sheetgen.game import Layout, Sheet
from sheetgen.game.roller import Roller
from sheetgen.locales import Translator

if TYPE_CHECKING:
    from sheetgen.cli.evening.editor import TallyEditor
    from sheetgen.cli.evening.prompt import Prompt
    from sheetgen.cli.evening.recording import Recorder
    from sheetgen.cli.evening.scoring import Scoring
    from sheetgen.game import Result
    from sheetgen.history.past_game import PastGame
    from sheetgen.history.seating import Where
    from sheetgen.sets import SheetSet


@dataclass
class Rolling:
    """One call of ``roll``. What only the tally needs is loaded after the dice have been shown."""

    t: Translator
    keys: Keyboard
    as_json: bool
    layout: Layout
    rng: Random
    listed: NameList
    printed: "SheetSet | None"
    sheets: Sequence[Sheet]
    round: int | None
    table: int | None
    data: Path | None
    event: str | None
    # Games that were played but not recorded. They count in the standings until ``roll`` ends.
    unrecorded: "dict[object, Result]" = field(default_factory=dict)

    def run(self) -> None:
        names = list(self.listed.names)
        if self.printed or self.listed.tables or self.round or self.table or self.event:
            names = list(dict.fromkeys(name for own in self.tables.values() for name in own))
        while True:
            if not (names := _Game(self, names).play()):
                return

    @cached_property
    def prompt(self) -> "Prompt":
        from sheetgen.cli.evening.prompt import Prompt

        out = sys.stderr if self.as_json else sys.stdout
        return Prompt(self.t, self.keys, out, self.layout, self.data)

    @cached_property
    def recorder(self) -> "Recorder":
        from sheetgen.cli.evening.placing import given_seating
        from sheetgen.cli.evening.recording import Recorder

        ask = (lambda: self.prompt) if self.keys.is_terminal else None
        return Recorder(
            self.t, self.data, self.event, given_seating(self.listed, self.printed), ask
        )

    @cached_property
    def scoring(self) -> "Scoring":
        from sheetgen.cli.evening.placing import Placing
        from sheetgen.cli.evening.scoring import Scoring

        recorder = self.recorder if self.event else None
        placing = recorder.placing() if recorder else Placing(self.t, self.recorder.given)
        return Scoring(self.t, self.as_json, placing, recorder, printed=self.sheets)

    @cached_property
    def tables(self) -> "dict[Where, Sequence[str]]":
        """Who plays with these dice. They may serve several tables of a lesson at once."""
        return self.scoring.placing.tables(self.listed.names, self.round, self.table)


class _Game:
    def __init__(self, rolling: Rolling, names: Sequence[str]) -> None:
        self.rolling, self.t, self.keys = rolling, rolling.t, rolling.keys
        self.names = list(names)  # the starter first
        self.late: set[str] = set()
        self.roller = Roller(rolling.layout, rolling.rng, names)
        live = self.keys.is_terminal and console.can_steer(sys.stdout)
        self.screen = None if rolling.as_json else DiceScreen(self.t, self.roller, live)
        self.thrown = False

    @property
    def where(self) -> "Where":
        return next(iter(self.rolling.tables))

    @cached_property
    def editor(self) -> "TallyEditor":
        from sheetgen.cli.evening.editor import TallyEditor

        return TallyEditor(self.rolling.prompt, printed=self.rolling.scoring.sheets_of(self.where))

    def play(self) -> list[str]:
        """Play to the end, and give the players of the rematch if there is to be one."""
        while key := self._roll():
            from sheetgen.cli.evening.prompt import BackToDice

            with suppress(BackToDice):
                if key == "t":
                    return self._tally()
                self._change_players()
        return []

    def _roll(self) -> str:
        """Roll until the user presses t (tally) or p (players), and give that key; "" to quit."""
        screen, roller = self.screen, self.roller
        show = screen.thrown if screen else lambda: console.print_json(roller.as_dict())
        note = screen.redraw if screen else console.warn
        leaving = ("q", "quit", "t", *(["p"] if self.keys.is_terminal else []))
        with screen.shown() if screen else nullcontext(), suppress(EOFError, KeyboardInterrupt):
            if not self.thrown:
                self.thrown = True
                show()
            elif screen:
                screen.redraw()
            while (key := self.keys.command()) not in leaving:
                try:
                    if key in ("r", ""):
                        roller.reroll() if key else roller.next_turn()
                        show()
                    elif key == RULES:
                        self._rules()
                    else:
                        note(self.t("roll.unknown_key"))
                except IllegalMove as error:
                    note(error.worded(self.t.language))
            return "" if key.startswith("q") else key
        return ""

    def _rules(self) -> None:
        out = sys.stdout if self.screen else sys.stderr
        show_rules(self.t, self.roller.layout, self.keys, out, has_screen=bool(self.screen))
        if self.screen:
            self.screen.redraw()

    def _change_players(self) -> None:
        """Ask for names. A new name joins the game, and a current player's name leaves it."""
        prompt, known = self.rolling.prompt, {name_key(name): name for name in self.names}
        if self.names:
            prompt.say(self.t("roll.playing", names=self.names))
        with suppress(EOFError):
            for name in prompt.ask_names(self.t("roll.who_changes" if known else "roll.who")):
                if name_key(name) in known:
                    self.names.remove(known[name_key(name)])
                else:
                    self.names.append(name)
                    self.late |= {name} if known and self.roller.turn > 1 else set()
        self.roller.reseat(self.names)
        if (draft := self.editor.draft).cards:  # a tally has been begun
            draft.absent |= set(known.values()) - set(self.names)
            joined = (name for name in self.names if name_key(name) not in known)
            draft.seat([name for name in joined if name not in draft.present])

    def _tally(self) -> list[str]:
        rolling, editor, scoring = self.rolling, self.editor, self.rolling.scoring
        editor.turns = scoring.turns = self.roller.turns
        rolling.prompt.may_leave = self.keys.is_terminal
        if len(rolling.tables) > 1:
            from sheetgen.cli.evening.lesson import LessonPrompt

            LessonPrompt(rolling.prompt, scoring).run(
                rolling.listed.names, rolling.round, rolling.table
            )
            return []
        editor.draft.late |= self.late
        after = AfterGame(rolling, editor, self.where)
        with editor.drafted():
            editor.type_in(self.names)
            rolling.prompt.may_leave = False
            if rolling.as_json or not (self.keys.is_terminal and sys.stdout.isatty()):
                after.finish_unasked()
                return []
            goes_on = after.offer_to_record()
        return after.offer_rematch() if goes_on else []


class AfterGame:
    """What a terminal offers after a game: to record it, the standings, and a rematch."""

    def __init__(self, rolling: Rolling, editor: "TallyEditor", where: "Where") -> None:
        self.rolling, self.editor, self.where = rolling, editor, where
        self.prompt, self.t, self.recorder = editor.prompt, rolling.t, rolling.recorder
        self.recorded: PastGame | None = None

    def finish_unasked(self) -> None:
        """In a pipe, a game is recorded only with ``--event``."""
        scoring, draft = self.rolling.scoring, self.editor.draft
        scoring.printed = self.editor.sheets_to_check()
        scoring.finish(
            draft.tally,
            {self.where: draft.tally},
            lambda recorder: [recorder.record_edited(self.editor, self.where)],
            draft.late,
        )

    def offer_to_record(self) -> bool:
        """Show the ranking and ask. False means that the user has quit."""
        menu = [self.t(f"score.key.{name}") for name in ("record", "not_record", "back")]
        while True:
            self.editor.show()
            self.prompt.write("", self.t("score.record_it"))
            try:
                key = self.prompt.choose(menu, ["", *YES, "n", "c", "q"])
            except EOFError:
                raise KeyboardInterrupt from None
            self.prompt.clear(1)
            if key != "c":
                self._count(record=key in ("", *YES))
                return key != "q"
            self.editor.review()

    def offer_rematch(self) -> list[str]:
        """The players of the next game, its starter first, or nobody."""
        while True:
            if standings := self.recorder.standings(list(self.rolling.unrecorded.values())):
                self.prompt.write(standings)
            starter, *others = self.editor.draft.present
            names = [*others, starter]
            menu = self._menu(names[0])
            try:
                key = self.prompt.choose(menu.values(), [*menu, *(YES if "y" in menu else ())])
                if key in ("r", "q"):
                    return names if key == "r" else []
                self._change(key)
            except (EOFError, KeyboardInterrupt):
                self.prompt.clear()
                return []

    def _menu(self, starter: str) -> dict[str, str]:
        t, menu = self.t, {}
        if not self.where.round:  # a round has one game at each table
            menu["r"] = t("score.key.rematch", name=console.fitted(starter, 20).strip())
        menu["c"] = t("score.key.back")
        if not self.recorded:
            menu["y"] = t("score.key.record_now")
        if self.recorded or self in self.rolling.unrecorded:
            menu["d"] = t("score.key.discard")
        return menu | {"q": t("roll.key.quit")}

    def _change(self, key: str) -> None:
        if key == "c":
            self.editor.review()
            self.editor.draft.delete_file()
            self.editor.show()
            self.prompt.write("")
        if key != "d":
            return self._count(record=key in YES or bool(self.recorded))
        with self._reporting():
            if self.recorded:
                self.recorder.discard(self.recorded)
            self.recorded = None
            self.rolling.unrecorded.pop(self, None)
            self.prompt.write(self.t("score.discarded"), "")

    def _count(self, record: bool) -> None:
        """Let the game count for this evening, and with ``record`` in the history too."""
        from sheetgen.cli.reports.ranking import tell

        if not self.recorded:
            self.rolling.unrecorded[self] = self.editor.result()
        if record:
            with self._reporting():
                receipt = self.recorder.record_edited(self.editor, self.where, self.recorded)
                self.recorded = receipt.game
                self.rolling.unrecorded.pop(self, None)
                self.editor.take(receipt.tally, order=self.editor.draft.present)
                tell("\n".join([*self.recorder.report([receipt]), ""]))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """A store that cannot be written must not end the evening."""
        try:
            yield
        except SheetgenError as error:
            for fault in error.faults:
                self.prompt.say(self.t.say(fault))
            self.prompt.write("")
