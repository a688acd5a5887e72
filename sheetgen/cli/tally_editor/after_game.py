"""What a terminal offers after a game: to record it, the standings, and a rematch."""

from sheetgen.cli.evening.games import Evening
from sheetgen.cli.reports.ranking import show_result
from sheetgen.cli.tally_editor.prompt import YES
from sheetgen.cli.tally_editor.whole_tally import TallyEditor
from sheetgen.cli.terminal import console
from sheetgen.errors import SheetgenError


class AfterGame:
    def __init__(self, editor: TallyEditor, evening: Evening) -> None:
        self.editor, self.evening = editor, evening
        self.prompt, self.t = editor.prompt, editor.prompt.t

    def offer_to_record(self) -> bool:
        """Show the ranking and ask. False means that the user has quit."""
        menu = [self.t(f"score.key.{name}") for name in ("record", "not_record", "back")]
        while True:
            show_result(self.t, self.editor.result())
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
            starter, *others = self.editor.so_far.present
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
            self.editor.sheets.draft.forget()
            show_result(self.t, self.editor.result())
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
