"""Who may see and change what is in the record.

The serving computer may do everything. A lesson also has an organiser, the browser that started it.
Other phones take part in a lesson until the organiser ends it or starts another.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sheetgen.files.names import name_key
from sheetgen.history.past_game import Event, PastGame
from sheetgen.history.store import Store


class Asker(NamedTuple):
    phone: str
    local: bool = False  # on the computer that keeps the games


@dataclass(frozen=True)
class Rights:
    """Events are given by their names. The empty name stands for games outside any event."""

    lessons: Mapping[str, Event]  # by the keys of their names
    took_part: frozenset[tuple[int, str]]  # (event id, phone) for lessons now closed to phones

    @classmethod
    def read(cls, store: Store) -> "Rights":
        with store.transaction(writing=False):
            lessons = {name_key(event.name): event for event in store.events("printed NOTNULL")}
            took_part = store.sql(
                "SELECT DISTINCT event, phone FROM phones JOIN tables ON tables.id = table_id"
                " JOIN events ON events.id = event WHERE NOT open_to_phones"
            )
        return cls(lessons, frozenset(took_part))

    def is_lesson(self, event: str) -> bool:
        return name_key(event) in self.lessons

    def organises(self, who: Asker, event: str) -> bool:
        lesson = self.lessons.get(name_key(event))
        return who.local or (lesson is not None and lesson.organiser == who.phone)

    def may_enter(self, who: Asker, event: str) -> bool:
        """Whether this phone may throw and enter sheets at the event's tables."""
        lesson = self.lessons.get(name_key(event))
        return lesson is None or lesson.open_to_phones or self.organises(who, event)

    def may_see(self, who: Asker, event: str) -> bool:
        if self.may_enter(who, event):
            return True
        return (self.lessons[name_key(event)].id, who.phone) in self.took_part

    def may_manage(self, who: Asker, game: PastGame) -> bool:
        """Whether this phone may remove the game, or change its date, title or event."""
        hosted = who.phone == game.host and self.may_enter(who, game.event)
        return hosted or self.organises(who, game.event)

    def may_correct(self, store: Store, who: Asker, game: PastGame) -> bool:
        """In a lesson, whose tables have no host, a phone may correct a game that it entered."""
        if self.may_manage(who, game):
            return True
        query = "SELECT entered FROM phones WHERE table_id = ? AND game = ? AND phone = ?"
        entered = store.one(query, game.live_table, game.game_at_table, who.phone)
        return bool(entered) and not game.host and self.may_enter(who, game.event)
