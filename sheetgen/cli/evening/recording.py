"""Adding a game to the history, for every command that ends with a ranking."""

import time
from collections.abc import Hashable, Iterable
from contextlib import closing, suppress
from pathlib import Path

from sheetgen.cli.reports.history import history_call
from sheetgen.cli.reports.standings import standings_text
from sheetgen.errors import SheetgenError
from sheetgen.files.names import name_key
from sheetgen.game import Result
from sheetgen.history import PastGame, Standings, Store, last_evening, past_games, when
from sheetgen.history.past_game import EVENING_BREAK
from sheetgen.locales import Translator


def record_game(
    t: Translator, result: Result, data: Path | None, event: str | None
) -> tuple[int, str]:
    """Record the game, and give its number and what to tell the user. It prints nothing."""
    with closing(Store(data)) as store:
        number = store.record(result, event)
        twin = store.twin(number)
    said = t("history.recorded_in" if event else "history.recorded", number=number, event=event)
    if twin is None:
        return number, said
    time, forget = when(t, twin.time), history_call(data, number, "--forget")
    return number, f"{said}\n{t('history.twice', number=twin.number, time=time)}\n  {forget}"


class Evening:
    """Each game goes by a key of the caller's. The methods that write give what to tell."""

    def __init__(self, t: Translator, data: Path | None, event: str | None) -> None:
        self.t, self.data, self.event = t, data, event
        self.results: dict[Hashable, Result] = {}  # of the games that count
        self._numbers: dict[Hashable, int] = {}  # in the history

    def is_recorded(self, game: Hashable) -> bool:
        return game in self._numbers

    def count(self, game: Hashable, result: Result, record: bool = False) -> list[str]:
        """Take in a game or its correction, which the history follows if the game is in it."""
        unchanged, self.results[game] = self.results.get(game) == result, result
        if game in self._numbers and not unchanged:
            with closing(Store(self.data)) as store:
                store.correct(self._numbers[game], lambda _: result)
            return [self.t("score.corrected", number=self._numbers[game])]
        if game in self._numbers or not record:
            return []
        self._numbers[game], said = record_game(self.t, result, self.data, self.event)
        return [said]

    def discard(self, game: Hashable) -> None:
        if game in self._numbers:
            with closing(Store(self.data)) as store:
                store.forget(self._numbers[game])
            del self._numbers[game]
        del self.results[game]

    def totals_so_far(self, names: Iterable[str]) -> dict[str, list[int]]:
        """What each of these players has scored in the event's games, the oldest first."""
        totals: dict[str, list[int]] = {}
        for game in past_games(self.data, self.event) if self.event else ():
            for score in game.players:
                totals.setdefault(name_key(score.name), []).append(score.total)
        return {name: totals.get(name_key(name), []) for name in names}

    def standings(self) -> str:
        """Over the event or else this evening, with the games here that were not recorded."""
        games: list[PastGame | Result] = list(self._past())
        games += [result for game, result in self.results.items() if game not in self._numbers]
        title = None if self.event else self.t("score.this_evening", count=len(games))
        return standings_text(self.t, Standings.of(games, self.event), title) if games else ""

    def _past(self) -> Iterable[PastGame]:
        with suppress(SheetgenError):  # whoever records is told what is wrong with the store
            games = past_games(self.data, self.event)
            if self.event:
                return games
            games = [game for game in games if not game.event]
            if games and time.time() - games[-1].played < EVENING_BREAK:
                return last_evening(games)
        return ()
