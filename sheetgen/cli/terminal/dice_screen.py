"""The roller's output: one screen that is redrawn in a terminal, or plain lines in a pipe."""

import shutil
import sys
import time
from collections import deque
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from random import Random

from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.dice_art import Look, draw_dice
from sheetgen.cli.terminal.key_help import key_lines, paint, whole_screen
from sheetgen.game import Throw
from sheetgen.game.roller import Roller
from sheetgen.locales import Translator

_TUMBLE = (0.05, 0.06, 0.08)  # seconds for each frame before the dice come to rest
_REMEMBERED = 6  # earlier throws that are listed


class DiceScreen:
    def __init__(self, t: Translator, roller: Roller, live: bool) -> None:
        self.t, self.roller, self.live = t, roller, live
        self.throws: deque[tuple[str, Throw]] = deque(maxlen=_REMEMBERED + 1)
        self._for_show = Random()  # the tumbling must not use up seeded dice

    def shown(self) -> AbstractContextManager[None]:
        if self.live:
            return whole_screen(sys.stdout)
        console.say("\n".join(self._keys("reroll", "next", "tally", "quit")))
        return nullcontext()

    def thrown(self) -> None:
        """Show a new throw. It tumbles first, so that equal faces are seen to be new."""
        throw = self.roller.throw
        who = self.roller.player or self.t("roll.turn_only", turn=self.roller.turn)
        self.throws.append((who, throw))
        if not self.live:
            console.say("\n".join(["", *self._table(throw.faces, throw.locked), self._state()]))
            return
        for pause in _TUMBLE if len(self.throws) > 1 else ():
            faces = {c: 1 if c in throw.kept else self._for_show.randint(2, 6) for c in throw.faces}
            self._paint([*self._table(faces, throw.kept), self.t("roll.rolling")])
            time.sleep(pause)
        self.redraw()

    def redraw(self, note: str = "") -> None:
        if self.live:
            throw = self.roller.throw
            self._paint([*self._table(throw.faces, throw.locked), self._state()], note)
        elif note:
            console.warn(note)

    def _paint(self, table: list[str], note: str = "") -> None:
        if not note and not self.roller.names and len(self.throws) == 1:
            note = self.t("roll.names_tip")
        notes = [console.bold(line) for line in console.wrapped(note)] or [""]
        reroll = ["reroll"] if self.roller.throw.can_reroll else []
        keys = self._keys(*reroll, "next", "tally", "players", "rules", "quit")
        paint([*table, *notes, *keys, "", *self._earlier()], sys.stdout)

    def _keys(self, *names: str) -> list[str]:
        return key_lines(self.t(f"roll.key.{name}") for name in names)

    def _table(self, faces: Mapping[str, int], locked: tuple[str, ...]) -> list[str]:
        t, roller = self.t, self.roller
        most = roller.layout.rerolls + 1
        title = t("roll.turn", turn=roller.turn, throw=roller.throw.number, most=most)
        if roller.player:
            name = console.fitted(roller.player, 30).strip()
            title = console.bold(t("roll.whose", name=name)) + "   " + title
        look = Look.of(sys.stdout, *shutil.get_terminal_size())
        return [title, *draw_dice(t, roller.layout, faces, locked, look)]

    def _state(self) -> str:
        t, roller = self.t, self.roller
        if roller.throw.can_reroll:
            state = t("roll.rerolls_left", count=roller.throw.rerolls_left)
        else:
            state = t("roll.stand")
        if len(roller.names) > 1:
            following = console.fitted(roller.player_in(roller.turn + 1) or "", 20).strip()
            state += "   " + t("roll.next", name=following)
        return state

    def _earlier(self) -> list[str]:
        t, colours = self.t, self.roller.layout.colours
        rows: list[list[object]] = [
            [t("roll.earlier"), *(t.say(colour.name)[:8] for colour in colours)]
        ]
        for who, throw in reversed(list(self.throws)[:-1]):
            label = t("roll.entry", who=console.fitted(who, 11).strip(), throw=throw.number)
            rows.append([label, *throw.faces.values()])
        lines = console.table(rows, "<^^^^^^") if len(rows) > 1 else []
        return [console.fitted(line, console.columns() - 1).rstrip() for line in lines]
