"""The tally at the table from start to end: the sheets, the review, and every way out."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from sheetgen.cli.tally_editor.review import Review
from sheetgen.cli.tally_editor.row import Left, RowPrompt
from sheetgen.cli.tally_editor.sheets import SheetPrompt
from sheetgen.cli.terminal import console
from sheetgen.cli.terminal.keys import Keyboard
from sheetgen.errors import BadInput, SheetgenError
from sheetgen.game import Layout
from sheetgen.locales import Translator, msg
from sheetgen.tally.model import Tally

__all__ = ["Left", "ask_tally"]


@contextmanager
def ask_tally(
    t: Translator,
    keys: Keyboard,
    layout: Layout,
    names: Sequence[str],
    as_json: bool,
    *,
    start: Tally | None = None,
    may_leave: bool = False,
    returning: bool = False,
) -> Iterator[Tally]:
    """The typed tally. Its draft is kept until the caller is done with it.

    With ``may_leave``, Escape raises ``Left``; ``returning`` then goes on without a question.
    """
    prompt = RowPrompt(t, keys, sys.stderr if as_json else sys.stdout, layout, may_leave)
    sheets = SheetPrompt(prompt)
    try:
        sheets.take(start) if start else _type_in(sheets, names, returning)
        with suppress(EOFError):
            Review(sheets).run()
        yield sheets.tally
    except (KeyboardInterrupt, SheetgenError):
        prompt.clear()
        if sheets.keep():
            console.warn(f"\n{t('score.kept')}\n{sheets.draft.path}")
        elif sheets.begun:
            console.warn(f"\n{t('score.not_kept')}\n{sheets.tally.as_yaml().decode()}")
        raise
    except Left:
        prompt.clear()
        raise Left(sheets.keep()) from None
    sheets.draft.forget()


def _type_in(sheets: SheetPrompt, names: Sequence[str], returning: bool) -> None:
    try:
        draft = sheets.draft.load() if sheets.keys.is_terminal else None
        if draft and (returning or _wants_to_resume(sheets, draft)):
            sheets.take(draft)
            sheets.keep()
            players = list(draft.players)
            for name in players[max(map(players.index, sheets.begun), default=0) :]:
                sheets.enter(name)
        else:
            sheets.add(names)
    except EOFError:
        if sheets.keys.is_terminal:  # sheets are missing, so there is no winner yet
            raise KeyboardInterrupt from None
        if not sheets.players:
            raise BadInput(msg("score.nothing_typed")) from None


def _wants_to_resume(sheets: SheetPrompt, draft: Tally) -> bool:
    sheets.prompt.say(sheets.t("score.resume", names=list(draft.players)))
    sheets.prompt.say(sheets.t("score.resume_keys"))
    while (key := sheets.keys.command()) not in ("", "y", "j", "s", "n"):
        pass
    return key != "n"
