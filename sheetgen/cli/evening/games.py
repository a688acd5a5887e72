"""The games of one sitting: which are in the history, and how everybody stands."""

import time
from collections.abc import Hashable, Iterable
from contextlib import closing, suppress
from pathlib import Path

from sheetgen.cli.evening.recording import record_game
from sheetgen.cli.reports.standings import standings_text
from sheetgen.errors import SheetgenError
from sheetgen.files.names import name_key
from sheetgen.game import Result
from sheetgen.history import PastGame, Standings, Store, last_evening, past_games
from sheetgen.history.past_game import EVENING_BREAK
from sheetgen.locales import Translator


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
