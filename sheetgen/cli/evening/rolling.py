"""An evening at the terminal: the dice, the tally, and the rematch."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.dice_screen import DiceScreen
from sheetgen.cli.terminal.key_help import RULES, show_rules
from sheetgen.cli.terminal.keys import YES, Keyboard
from sheetgen.errors import IllegalMove, SheetgenError
from sheetgen.files.names import name_key
from sheetgen.game import Layout, Sheet
from sheetgen.game.roller import Roller
from sheetgen.locales import Translator

if TYPE_CHECKING:
    from sheetgen.cli.evening.editor import TallyEditor
    from sheetgen.cli.evening.prompt import Prompt
    from sheetgen.cli.evening.recording import Evening


@dataclass
class Rolling:
    """The tally and the history are loaded only after the dice have been shown."""

    t: Translator
    keys: Keyboard
    as_json: bool
    layout: Layout
    rng: Random
    printed: Sequence[Sheet]
    data: Path | None
    event: str | None

    def run(self, names: Sequence[str]) -> None:
        while True:
            if not (names := _Game(self, names).play()):
                return

    @cached_property
    def evening(self) -> "Evening":
        from sheetgen.cli.evening.recording import Evening

        return Evening(self.t, self.data, self.event)

    @cached_property
    def prompt(self) -> "Prompt":
        from sheetgen.cli.evening.prompt import Prompt

        return Prompt(self.t, self.keys, sys.stderr if self.as_json else sys.stdout, self.layout)


class _Game:
    def __init__(self, rolling: Rolling, names: Sequence[str]) -> None:
        self.rolling, self.t, self.keys = rolling, rolling.t, rolling.keys
        self.names = list(names)  # the starter first
        self.late: set[str] = set()
        self.roller = Roller(rolling.layout, rolling.rng, names)
        live = self.keys.is_terminal and console.can_steer(sys.stdout)
        self.screen = None if rolling.as_json else DiceScreen(self.t, self.roller, live)
        self.thrown = False

    @cached_property
    def editor(self) -> "TallyEditor":
        from sheetgen.cli.evening.editor import TallyEditor

        return TallyEditor(self.rolling.prompt, printed=self.rolling.printed)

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
        """Roll until the user asks for the tally or the players, or quits, which gives no key."""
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
        """A name that is not playing joins, and one that is leaves."""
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
        rolling, editor = self.rolling, self.editor
        editor.turns, rolling.prompt.may_leave = self.roller.turns, self.keys.is_terminal
        editor.draft.late |= self.late
        with editor.drafted():
            editor.type_in(self.names)
            rolling.prompt.may_leave = False
            if rolling.as_json or not (self.keys.is_terminal and sys.stdout.isatty()):
                said = rolling.evening.count(self, editor.result(), record=bool(rolling.event))
                editor.show(rolling.as_json)
                for text in said:
                    console.warn(text)
                return []
            after = AfterGame(editor, rolling.evening)
            goes_on = after.offer_to_record()
        return after.offer_rematch() if goes_on else []


class AfterGame:
    def __init__(self, editor: "TallyEditor", evening: "Evening") -> None:
        self.editor, self.evening = editor, evening
        self.prompt, self.t = editor.prompt, editor.prompt.t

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
            if standings := self.evening.standings():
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
        t = self.t
        menu = {"r": t("score.key.rematch", name=console.fitted(starter, 20).strip())}
        menu["c"] = t("score.key.back")
        if not self.evening.is_recorded(self):
            menu["y"] = t("score.key.record_now")
        if self in self.evening.results:
            menu["d"] = t("score.key.discard")
        return menu | {"q": t("roll.key.quit")}

    def _change(self, key: str) -> None:
        if key == "c":
            self.editor.review()
            self.editor.draft.delete_file()
            self.editor.show()
            self.prompt.write("")
        if key != "d":
            return self._count(record=key in YES)
        try:
            self.evening.discard(self)
            self.prompt.write(self.t("score.discarded"), "")
        except SheetgenError as error:
            self.prompt.say(error.worded(self.t.language))

    def _count(self, record: bool) -> None:
        """A store that cannot be written must not end the evening."""
        try:
            said = self.evening.count(self, self.editor.result(), record)
        except SheetgenError as error:
            said = console.wrapped(error.worded(self.t.language))
        if said:
            self.prompt.write(*said, "")
