"""Handing games to the history, and putting its questions to the user."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sheetgen.cli.evening.placing import Placing
from sheetgen.cli.reports.history import history_call, standings_text
from sheetgen.errors import BadInput
from sheetgen.files.names import clean_name, name_key
from sheetgen.game import Result
from sheetgen.history import lessons, players
from sheetgen.history.database import StoreTrouble
from sheetgen.history.past_game import EVENING_BREAK, History, PastGame, Score, day, last_evening
from sheetgen.history.record import Answer, NewGame, Receipt, correct, record, remove
from sheetgen.history.seating import Seating, Where
from sheetgen.history.standings import Standings
from sheetgen.history.store import Store, reading
from sheetgen.locales import Message, Translator, msg
from sheetgen.tally.model import Tally
from sheetgen.tally.scorecard import Scorecard

if TYPE_CHECKING:
    from sheetgen.cli.evening.editor import TallyEditor
    from sheetgen.cli.evening.prompt import OpenPrompt, Prompt

_DIFFERS_MENU = {"r": "replace", "k": "keep_recorded", "n": "other_lesson"}


class Recorded(NamedTuple):
    """What the history holds of an event, or of the games outside any event."""

    seating: Seating
    history: History

    @property
    def at_tables(self) -> dict[Where, PastGame]:
        return {game.where: game for game in self.history.games if game.where.holds_one_game}


@dataclass
class Recorder:
    """Records one command's games. Without ``ask``, whatever needs an answer is refused."""

    t: Translator
    data: Path | None
    event: str | None
    given: Seating  # by a manifest or a class list
    ask: "OpenPrompt | None" = None
    late: Sequence[str] = ()
    day: date | None = None
    replace: bool = False
    new: bool = False

    def read_history(self) -> Recorded:
        with suppress(StoreTrouble), reading(self.data) as store:  # recording will report it
            target = lessons.find_target(store, self.event, self.given)
            if target.event:
                history = store.history([target.event.name])
            else:
                history = History([] if target.name else store.games_of(None))
            return Recorded(target.seating or self.given, history)
        return Recorded(self.given, History())

    def placing(self) -> Placing:
        found = self.read_history()
        return Placing(self.t, found.seating, self.late, found.at_tables, self.ask)

    def record(self, tallies: Mapping[Where, Tally], typed: bool = False) -> list[Receipt]:
        """Record all of these games or none. Their names have been through ``Placing``.

        Outside rounds, a game that was just ``typed`` is new, whatever it resembles.
        """
        new = self.new or (typed and not self.replace)
        games = [NewGame(own, where, self.day, self.replace, new) for where, own in tallies.items()]
        while True:
            names = [name for game in games for name in game.tally.players]
            with self._writing() as store:
                receipts = record(store, games, self.event, self.given, late=names)
            if not any(receipt.is_question for receipt in receipts):
                self.event = recorded_game(receipts[0]).event or None
                return receipts
            if not self.ask:
                raise BadInput(*_refusals(self.t, receipts))
            games = self._answered(self.ask(), games, receipts)

    def record_edited(
        self, editor: "TallyEditor", where: Where, before: PastGame | None = None
    ) -> Receipt:
        """Record the game at the prompt, or correct the game ``before`` that was opened there."""
        renamed = dict(self._renamed_everywhere(editor, before))
        tally = self.placing().with_pupils(_with_names(editor.draft.tally, renamed), typed=True)
        receipt = self._corrected(before, tally) if before else self.record({where: tally}, True)[0]
        with self._writing() as store:
            for new, old in renamed.items():
                players.rename(store, store.find_event(self.event), old, new)
            game = store.game(recorded_game(receipt).number)
        editor.draft.renamed.clear()
        is_renamed = renamed and receipt.answer is Answer.ALREADY_THERE
        answer = Answer.CORRECTED if is_renamed else receipt.answer
        return Receipt(answer, game.tally(), before, game)

    def discard(self, game: PastGame) -> None:
        with self._writing() as store:
            remove(store, game.number)

    def next_lesson(self) -> str:
        with reading(self.data) as store:
            event = lessons.find_target(store, self.event, self.given).event
            assert event
            return lessons.name_of_next(store, event, self.day)

    def start_lesson(self, name: str, prompt: "Prompt") -> None:
        """Record in the event of this name from now on, with the same seating."""
        with reading(self.data) as store:
            if not self.given.has_tables and (event := store.find_event(self.event)):
                self.given = store.printed_seating(event) or self.given
        self.event = name
        prompt.say(self.t("score.lesson.named", event=name))

    def report(self, receipts: Sequence[Receipt]) -> list[str]:
        """A line for each game that says how it was recorded. Unchanged games share one line."""
        changed = [one for one in receipts if one.answer is not Answer.ALREADY_THERE]
        known = [recorded_game(one).number for one in receipts if one not in changed]
        if len(known) < 2:
            return [self._report_line(receipt) for receipt in receipts]
        return [
            *map(self._report_line, changed),
            self.t("score.record.several_there", numbers=known),
        ]

    def _report_line(self, receipt: Receipt) -> str:
        game = recorded_game(receipt)
        if receipt.answer is Answer.ADDED:
            key = "history.recorded_in" if game.event else "history.recorded"
        elif receipt.answer is Answer.ALREADY_THERE:
            key = "score.record.already_there"
        else:
            key = (
                "score.corrected"
                if receipt.answer is Answer.CORRECTED
                else "score.record.completed"
            )
        said = self.t(key, number=game.number, event=game.event, day=day(self.t, game.time))
        if receipt.answer is Answer.CORRECTED and receipt.before:
            undo = history_call(self.data, game.number, "--undo")
            is_new_version = receipt.before.version != game.version
            said += f" {self.t('score.record.undo')}\n  {undo}" if is_new_version else ""
        return f"{self.t.say(title)}: {said}" if (title := game.where.title) else said

    def standings(self, unrecorded: Sequence[Result] = ()) -> str:
        """Over the event or else this evening, with the games that were played but not recorded."""
        history = self.read_history().history if self.event else History(self._this_evening())
        standings = Standings.of([*history.games, *unrecorded], history.name or self.event)
        title = None if self.event else self.t("score.this_evening", count=standings.games)
        return standings_text(self.t, standings, title, history) if standings.games else ""

    def _this_evening(self) -> Sequence[PastGame]:
        with suppress(StoreTrouble), reading(self.data) as store:
            games = store.games_of(None)
            if games and time.time() - games[-1].played < EVENING_BREAK:
                return last_evening(games)
        return ()

    def _writing(self) -> AbstractContextManager[Store]:
        return closing(Store(self.data))

    def _corrected(self, before: PastGame, tally: Tally) -> Receipt:
        with self._writing() as store:
            game = correct(store, before, tally)
        self.event = game.event or None
        answer = Answer.ALREADY_THERE if game.version == before.version else Answer.CORRECTED
        return Receipt(answer, tally, before, game)

    # Questions

    def _answered(
        self, prompt: "Prompt", games: Sequence[NewGame], receipts: Sequence[Receipt]
    ) -> list[NewGame]:
        """The games as the user wants them. All tables that differ get one question together."""
        pairs = list(zip(games, receipts, strict=True))
        differing = [receipt for receipt in receipts if receipt.answer is Answer.DIFFERS]
        if not differing:
            return [_new_or_correction(prompt, *pair) for pair in pairs]
        for receipt in differing:
            _show_question(prompt, receipt)
        key = prompt.decide({k: self.t(f"score.key.{name}") for k, name in _DIFFERS_MENU.items()})
        if key == "n":
            return self._in_another_lesson(prompt, games)
        if key == "k":
            return [_kept(game, one) if one in differing else game for game, one in pairs]
        return [replace(game, replace=True) if one in differing else game for game, one in pairs]

    def _in_another_lesson(self, prompt: "Prompt", games: Sequence[NewGame]) -> list[NewGame]:
        """Ask for its name. The present lesson's renames do not hold there, so they are undone."""
        present, name = self.read_history().seating, self.next_lesson()
        typed = prompt.ask(self.t("score.lesson.which_name", name=name))
        self.start_lesson(clean_name(typed or name), prompt)
        there = {
            present.pupil(pupil) or pupil: pupil for pupil in self.read_history().seating.pupils
        }
        return [replace(game, tally=_with_names(game.tally, there)) for game in games]

    def _renamed_everywhere(
        self, editor: "TallyEditor", before: PastGame | None
    ) -> Iterator[tuple[str, str]]:
        """The new and the old name of each player whose rename is meant for all their games."""
        t, prompt = self.t, editor.prompt
        for new, old in editor.draft.renamed.items():
            seating, history = self.read_history()
            is_seated = seating.has_tables and seating.pupil(old)
            if new == old or new not in editor.draft.present:
                continue
            if not (is_seated or (before and before.find(old))):
                continue
            others = (game for game in history.games if before and game.number != before.number)
            if name_key(new) == name_key(old):
                yield new, old
            elif is_seated or any(game.find(old) for game in others):
                prompt.say(t("score.rename_where", old=old, new=new))
                menu = {"a": t("score.key.all_games"), "g": t("score.key.this_game")}
                if prompt.decide(menu) == "a":
                    yield new, old


def recorded_game(receipt: Receipt) -> PastGame:
    assert receipt.game, "only a question has no game"
    return receipt.game


def _with_names(tally: Tally, others: Mapping[str, str]) -> Tally:
    """The tally with other names in the place of some."""
    cards = {others.get(name, name): card for name, card in tally.players.items()}
    return replace(tally, players=cards)


def _new_or_correction(prompt: "Prompt", game: NewGame, receipt: Receipt) -> NewGame:
    if not (receipt.is_question and receipt.before):
        return game
    _show_question(prompt, receipt)
    corrects = prompt.t("score.key.replace_game", number=receipt.before.number)
    key = prompt.decide({"r": corrects, "n": prompt.t("score.key.new_game")})
    return replace(game, replace=key == "r", new=key == "n")


def _kept(game: NewGame, receipt: Receipt) -> NewGame:
    """The recorded game, with the players whom only the new one has.

    Nobody is added if the two games share no player, or if a new name may be another spelling of
    a recorded one.
    """
    assert receipt.before
    kept, before = receipt.before.tally(), receipt.before
    fits = kept.layout.rows == game.tally.layout.rows and any(map(before.find, game.tally.players))
    fits = fits and kept.players.keys() <= receipt.tally.players.keys()
    added = {n: card for n, card in game.tally.players.items() if fits and not before.find(n)}
    return replace(game, tally=replace(kept, players={**kept.players, **added}))


def _question(t: Translator, receipt: Receipt) -> Iterator[Message]:
    """Which recorded game is in the way, and then the players' old and new results."""
    game, differs = receipt.before, receipt.answer is Answer.DIFFERS
    assert game
    about = {"number": game.number, "day": day(t, game.time), "where": game.where.title}
    yield msg(f"score.record.{'differs' if differs else 'resembles'}", event=game.event, **about)
    for name, card in receipt.tally.players.items():
        old = game.find(name)
        if (change := _change(old, card)) != "same" or not differs:
            yield msg(f"score.change.{change}", name=name, old=old and old.total, new=card.points)
    staying = set(map(name_key, receipt.tally.players))
    for old in game.players:
        if name_key(old.name) not in staying:
            yield msg("score.change.gone", name=old.name, old=old.total)


def _change(old: Score | None, card: Scorecard) -> str:
    if not old:
        return "added"
    if old.total != card.points:
        return "changed"
    both_have_cells = old.cells and card.total is None
    return "other_cells" if both_have_cells and old.cells != card.cells else "same"


def _show_question(prompt: "Prompt", receipt: Receipt) -> None:
    prompt.write("")
    for line in _question(prompt.t, receipt):
        prompt.say(prompt.t.say(line))


def _refusals(t: Translator, receipts: Sequence[Receipt]) -> Iterator[Message]:
    questions = [receipt for receipt in receipts if receipt.is_question]
    for receipt in questions:
        yield from _question(t, receipt)
    if any(receipt.answer is Answer.DIFFERS for receipt in questions):
        yield msg("score.record.differs_refused")
    if any(receipt.answer is Answer.RESEMBLES for receipt in questions):
        yield msg("score.record.resembles_refused")
