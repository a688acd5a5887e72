"""Adding games to the record, and correcting them, for the command line and the pages alike."""

import json
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import Enum

from sheetgen.errors import BadInput, refuse
from sheetgen.files.names import clean_name, name_key, tell_apart
from sheetgen.history import lessons, table_log
from sheetgen.history.notices import show_at_table
from sheetgen.history.packing import pack_layout
from sheetgen.history.past_game import Event, PastGame
from sheetgen.history.players import enrol
from sheetgen.history.schema import new_uid
from sheetgen.history.seating import Seating, Where
from sheetgen.history.store import Store
from sheetgen.locales import msg
from sheetgen.tally.model import Tally
from sheetgen.tally.scorecard import Scorecard

_TICK = 0.001  # seconds by which a version is at least later than the one before


class Answer(Enum):
    """What recording a game does. The last two write nothing, and the user has to decide."""

    ADDED = "added"
    ALREADY_THERE = "already_there"
    COMPLETED = "completed"  # a missing player was added, or the cells behind a total
    CORRECTED = "corrected"
    DIFFERS = "differs"  # its round and table hold another result
    RESEMBLES = "resembles"  # some players have the very same result in a game of that day


@dataclass(frozen=True)
class NewGame:
    """A game on its way into the record."""

    tally: Tally
    where: Where = field(default_factory=Where)
    day: date | None = None  # today, unless it is given
    replace: bool = False  # correct the game that it differs from or resembles
    new: bool = False  # it was just played or typed, so do not take it for a similar game


@dataclass(frozen=True)
class Receipt:
    answer: Answer
    tally: Tally  # as the game stands now or, for a question, as it would with ``replace``
    before: PastGame | None = None  # the recorded game that it was compared with
    game: PastGame | None = None  # once it is written

    @property
    def is_question(self) -> bool:
        return self.answer in (Answer.DIFFERS, Answer.RESEMBLES)


def record(
    store: Store,
    games: Sequence[NewGame],
    event: str | None = None,
    seating: Seating | None = None,
    late: Collection[str] = (),
) -> list[Receipt]:
    """Record all of these games or, if any receipt is a question, none.

    ``seating`` is the one that came with them, if any. ``late`` admits names that it lacks.
    """
    with store.transaction():
        target = lessons.find_target(store, event, seating)
        receipts = foresee(store, games, target, late)
        if any(receipt.is_question for receipt in receipts):
            return receipts
        if all(receipt.answer is Answer.ALREADY_THERE for receipt in receipts):
            return [replace(receipt, game=receipt.before) for receipt in receipts]
        stored_event = lessons.save_target(store, target)
        written = [_write(store, stored_event, *pair) for pair in zip(games, receipts, strict=True)]
        for game in written:
            _check_one_seat_a_round(store, game)
        return [replace(receipt, game=g) for receipt, g in zip(receipts, written, strict=True)]


def foresee(
    store: Store, games: Sequence[NewGame], target: lessons.Target, late: Collection[str] = ()
) -> list[Receipt]:
    """What ``record`` would answer. It writes nothing."""
    with store.transaction(writing=False):
        is_new_event = target.name and not target.event
        must_compare = not is_new_event and not all(game.new for game in games)
        unmatched = store.games_of(target.event) if must_compare else []
        renamed = {} if is_new_event else store.renamed(target.event)
        receipts = []
        for game in games:
            game = replace(game, tally=_with_pupils_names(game.tally, target.seating, late))
            if recorded := store.game_at(target.event, game.where):
                game = replace(game, tally=_as_named_in(recorded, game.tally, renamed))
                receipts.append(
                    _compare_with_its_table(game, recorded, target.seating or Seating({}))
                )
            else:
                receipts.append(_compare_with_others(game, unmatched, renamed))
            unmatched = [other for other in unmatched if other != receipts[-1].before]
        return receipts


def _with_pupils_names(tally: Tally, seating: Seating | None, late: Collection[str]) -> Tally:
    if seating is None:
        return tally
    admitted = set(map(name_key, late))
    refuse(
        seating.unknown(n) for n in seating.strangers(tally.players) if name_key(n) not in admitted
    )
    players: dict[str, Scorecard] = {}
    for name, card in tally.players.items():
        pupil = seating.pupil(name) or name
        if pupil in players:
            raise BadInput(msg("history.seating.pupil_twice", name=name, pupil=pupil))
        players[pupil] = card
    return replace(tally, players=players)


def _as_named_in(game: PastGame, tally: Tally, renamed: Mapping[str, str]) -> Tally:
    """The tally with today's name for each of this game's players who has been renamed."""
    cards, taken = {}, set(map(name_key, tally.players))
    for name, card in tally.players.items():
        today = renamed.get(name_key(name), name)
        if not game.find(name) and game.find(today) and name_key(today) not in taken:
            name = today
            taken.add(name_key(today))
        cards[name] = card
    return replace(tally, players=cards)


def _compare_with_its_table(game: NewGame, recorded: PastGame, seating: Seating) -> Receipt:
    """Merge a game into the one that is recorded at its round and table.

    Players whom the new game leaves out keep their recorded results. If the seating has no names
    and the games share no player, this may be another class, so the games count as differing.
    """
    old, new = recorded.tally(), game.tally
    in_both = {score.name for name in new.players if (score := recorded.find(name))}
    differs = not seating.pupils and len(new.players) > 1 and not in_both
    cards = dict(old.players)
    left_out = [name for name in cards if in_both and name not in in_both]
    printed = {n for n in seating.tables.get(game.where, ()) if (game.where, n) not in seating.late}
    for name, card in new.players.items():
        if score := recorded.find(name):
            if not _is_same_result(cards[score.name], card):
                differs, cards[score.name] = True, card
            elif cards[score.name].total is not None:  # only a total was known so far
                cards[score.name] = card
            continue
        # The same result under another name is one sheet, unless both names were printed here.
        misspelt = (n for n in left_out if n in cards and not {n, name} <= printed)
        if other := next((n for n in misspelt if _is_same_result(cards[n], card)), None):
            differs = True
            del cards[other]
        cards[name] = card
    merged = Tally(old.layout, cards)
    has_cells = any(card.total is None for card in new.players.values())
    if has_cells and new.layout.scoring != old.layout.scoring:
        differs, merged = True, new  # sheets of two variants cannot be ranked together
    if differs:
        return Receipt(Answer.CORRECTED if game.replace else Answer.DIFFERS, merged, recorded)
    same = _sheets(merged) == _sheets(old)
    return Receipt(Answer.ALREADY_THERE if same else Answer.COMPLETED, merged, recorded)


def _compare_with_others(
    game: NewGame, others: Sequence[PastGame], renamed: Mapping[str, str]
) -> Receipt:
    """Look for the game among ``others`` by its players and their results.

    Normally only a game of the same day can resemble it. For a correction or a round's table, so
    can a game of another day with at least half the same results, since an earlier release did not
    store a game's round.
    """
    if game.new:
        return Receipt(Answer.ADDED, game.tally)
    day, alike = game.day or date.today(), []
    any_day = not game.day and (game.replace or game.where.holds_one_game)
    totals = {card.points for card in game.tally.players.values()}
    for other in reversed(others):
        if _may_be_one(game.where, other.where) and totals & {p.total for p in other.players}:
            tally = _as_named_in(other, game.tally, renamed)
            same, that_day = _players_with_same_result(tally, other), other.time.date() == day
            if same == len(tally.players) == len(other.players) and (that_day or not game.day):
                return Receipt(Answer.ALREADY_THERE, other.tally(), other)
            if same and (that_day or (any_day and 2 * same >= len(other.players))):
                alike.append((that_day, same, tally, other))
    if not alike:
        return Receipt(Answer.ADDED, game.tally)
    *_, tally, closest = max(alike, key=lambda candidate: candidate[:2])
    return Receipt(Answer.CORRECTED if game.replace else Answer.RESEMBLES, tally, closest)


def _may_be_one(one: Where, other: Where) -> bool:
    """Whether games at these two places could be the same game."""
    if one.holds_one_game and other.holds_one_game:
        return one == other
    return not (one.round and other.round and one.round != other.round)


def _players_with_same_result(tally: Tally, game: PastGame) -> int:
    return sum(
        _is_same_result(card, Scorecard.of(game.layout, score.handed_in))
        for name, card in tally.players.items()
        if (score := game.find(name))
    )


def _is_same_result(one: Scorecard, other: Scorecard) -> bool:
    """A total without cells agrees with any cells that add up to it."""
    has_total = one.total is not None or other.total is not None
    return one.points == other.points and (has_total or one.cells == other.cells)


def _sheets(tally: Tally) -> dict[str, object]:
    return {name_key(name): (card.points, card.handed_in) for name, card in tally.players.items()}


def _write(store: Store, event: Event | None, game: NewGame, receipt: Receipt) -> PastGame:
    if receipt.before:
        number = receipt.before.number
        if game.day and receipt.answer is Answer.CORRECTED:
            set_day(store, number, game.day)
        _add_version(store, event, receipt.before, receipt.tally)
    else:
        number = _add_game(store, event, game.where, receipt.tally, _time_on(game.day))
    if game.where.holds_one_game and not (receipt.before and receipt.before.where.holds_one_game):
        store.sql("UPDATE games SET round = ?, table_number = ? WHERE id = ?", *game.where, number)
        table_log.show_at_its_place(store, number)
    elif receipt.answer is not Answer.ALREADY_THERE:
        show_at_table(store, store.game(number))
    return store.game(number)


def record_at_table(store: Store, table: int, game_at_table: int, tally: Tally, host: str) -> None:
    """Record a served table's whole result, or the change that was just made to it there."""
    with store.transaction():
        [(event_id, *place)] = store.sql(
            "SELECT event, round, table_number FROM tables WHERE id = ?", table
        )
        event = next(iter(store.events("id = ?", event_id)), None)
        own = store.games("live_table = ? AND game_at_table = ?", table, game_at_table)
        if game := own[0] if own else store.game_at(event, Where(*place)):
            number = game.number
            _add_version(store, store.find_event(game.event), game, tally)
        else:
            number = _add_game(store, event, Where(*place), tally, time.time())
            store.sql(
                "UPDATE games SET live_table = ?, game_at_table = ?, host = ? WHERE id = ?",
                *(table, game_at_table, host, number),
            )
        _check_one_seat_a_round(store, store.game(number))


# Corrections


def correct(store: Store, seen: PastGame, tally: Tally) -> PastGame:
    """Give a game this result. ``seen`` is the game as the user was shown it.

    If somebody else has corrected it since then, it is refused.
    """
    with store.transaction():
        game = store.game(seen.number)
        if game.version != seen.version:
            raise BadInput(msg("history.correct.changed", number=game.number))
        if not tally.players:
            raise BadInput(msg("history.correct.last_player"))
        event = store.find_event(game.event)
        _add_version(store, event, game, tally)
        return _check_and_show(store, game.number)


def respell(store: Store, game: PastGame, old: str, new: str) -> None:
    """Change a player's name in this one game. That does not mark the game as corrected."""
    was = game.player(old).name
    if game.find(new) in (None, game.find(old)):
        cards = {new if name == was else name: card for name, card in game.tally().players.items()}
        event, tally = store.find_event(game.event), Tally(game.layout, cards)
        _put_version(store, event, game.number, game.where, tally, {}, game.corrected)


def bring_back(store: Store, number: int, version: int | None = None) -> PastGame:
    """Let an earlier result count again: this one, or else the one before the present."""
    with store.transaction():
        earlier = [game.version for game in store.versions(store.game(number).number)[1:]]
        if not earlier or version not in (None, *earlier):
            raise BadInput(msg("history.correct.nothing_to_undo", number=number))
        made = _later_than_all(store, number)
        store.sql("UPDATE versions SET made = ? WHERE id = ?", made, version or earlier[0])
        return _check_and_show(store, number)


def remove(store: Store, number: int) -> None:
    """The game counts nowhere until it is restored. Its round and table are free for another."""
    with store.transaction():
        _leave_its_table(store, store.game(number))
        store.sql("UPDATE games SET removed = 1 WHERE id = ?", number)


def restore(store: Store, number: int) -> None:
    with store.transaction():
        game = store.game(number)
        event = store.find_event(game.event)
        if game.removed:
            if other := store.game_at(event, game.where):
                place = game.where.title
                raise BadInput(msg("history.correct.place_taken", where=place, number=other.number))
            store.sql("UPDATE games SET removed = 0 WHERE id = ?", number)
            _check_one_seat_a_round(store, store.game(number))
            table_log.show_at_its_place(store, number)


def set_title(store: Store, number: int, title: str) -> None:
    """``title`` is as it was typed, and may be blank."""
    title = clean_name(title) if title.strip() else ""
    if title != store.game(number).title:
        query = "UPDATE games SET title = ?, relabelled = ? WHERE id = ?"
        store.sql(query, title, time.time(), number)


def set_day(store: Store, number: int, day: date) -> None:
    if day != (played := store.game(number).time).date():
        moved = datetime.combine(day, played.time()).timestamp()
        query = "UPDATE games SET played = ?, relabelled = ? WHERE id = ?"
        store.sql(query, moved, time.time(), number)


def move(store: Store, number: int, event_name: str) -> None:
    """Put a game into another event or, for a blank name, into none.

    It keeps its round and table, unless another game has them there.
    """
    with store.transaction():
        game, name = store.game(number), clean_name(event_name) if event_name.strip() else ""
        if game.belongs_to(name):
            return
        _leave_its_table(store, game)
        event = lessons.find_or_add_event(store, name)
        where = Where() if store.game_at(event, game.where) else game.where
        store.sql(
            "UPDATE games SET event = ?, round = ?, table_number = ? WHERE id = ?",
            *(event and event.id, *where, number),
        )
        seating = store.seating(event) or Seating({})
        for version in store.versions(number):
            pupils = tell_apart(seating.pupil(name) or name for name in version.sheets)
            for place, pupil in enumerate(pupils):
                store.sql(
                    "UPDATE results SET player = ? WHERE version = ? AND place = ?",
                    *(enrol(store, event, pupil), version.version, place),
                )
        if not game.removed:
            _check_one_seat_a_round(store, store.game(number))
            table_log.show_at_its_place(store, number)


# Writing rows


def _add_game(store: Store, event: Event | None, where: Where, tally: Tally, played: float) -> int:
    number = store.insert(
        "games",
        uid=new_uid(),
        event=event and event.id,
        round=where.round,
        table_number=where.table,
        played=played,
    )
    _put_version(store, event, number, where, tally, {}, is_correction=False)
    return number


def _add_version(store: Store, event: Event | None, game: PastGame, tally: Tally) -> None:
    """Keep the game's present result as an earlier version, and let this one count."""
    old, new = _sheets(game.tally()), _sheets(tally)
    if old == new:
        return
    cards = {name_key(name): card for name, card in tally.players.items()}
    unchanged = all(
        name_key(name) in cards and _is_same_result(card, cards[name_key(name)])
        for name, card in game.tally().players.items()
    )
    rows = store.sql("SELECT player FROM results WHERE version = ? ORDER BY place", game.version)
    ids = {name_key(score.name): id for score, (id,) in zip(game.players, rows, strict=True)}
    is_correction = game.corrected or not unchanged
    _put_version(store, event, game.number, game.where, tally, ids, is_correction)


def _put_version(
    store: Store,
    event: Event | None,
    number: int,
    where: Where,
    tally: Tally,
    known: Mapping[str, int],
    is_correction: bool,
) -> None:
    """``known`` are the players' rows in the version before, by the keys of their names."""
    result = tally.result()
    version = store.insert(
        "versions",
        game=number,
        made=_later_than_all(store, number),
        layout=json.dumps(pack_layout(result.layout)),
        is_correction=is_correction,
    )
    seating = store.seating(event)
    for place, player in enumerate(result.players):
        id = known.get(name_key(player.name)) or enrol(store, event, player.name)
        if not (seating and seating.pupil(player.name)):
            store.sql("UPDATE players SET name = ? WHERE id = ?", player.name, store.player(id).id)
        is_seated = seating and seating.tables.get(where)
        if event and seating and is_seated and not seating.seat_of(player.name, where.round):
            lessons.add_seat(store, event, where, player.name)
        cells = json.dumps(player.cells)
        store.insert(
            "results", version=version, place=place, player=id, total=player.total, cells=cells
        )


def _later_than_all(store: Store, number: int) -> float:
    """The time for a new version: now, or just after the last one if the clock was set back."""
    last = store.one("SELECT MAX(made) FROM versions WHERE game = ?", number)
    return max(time.time(), float(last or 0) + _TICK)


def _check_and_show(store: Store, number: int) -> PastGame:
    game = store.game(number)
    _check_one_seat_a_round(store, game)
    show_at_table(store, game)
    return game


def _leave_its_table(store: Store, game: PastGame) -> None:
    """Unlink a game from its round's table, which turns blank so that another can be entered."""
    if store.one("SELECT round FROM tables WHERE id = ?", game.live_table):
        show_at_table(store, game, gone=True)
        store.sql("UPDATE games SET live_table = NULL WHERE id = ?", game.number)


def _check_one_seat_a_round(store: Store, game: PastGame) -> None:
    """Refuse a game with a pupil who has a result at another table of the same round."""
    event = store.find_event(game.event)
    if not event or game.removed or not game.where.holds_one_game:
        return
    seating = store.seating(event)
    pupils = [name for name in game.sheets if seating and seating.pupil(name)]
    condition = "NOT removed AND event = ? AND round = ? AND table_number != ?"
    refuse(
        msg("history.seating.twice", name=name, where=other.where.title, number=other.number)
        for other in store.games(condition, event.id, *game.where)
        for name in pupils
        if other.find(name)
    )


def _time_on(day: date | None) -> float:
    """The present time of day, on that day."""
    return datetime.combine(day, datetime.now().time()).timestamp() if day else time.time()
