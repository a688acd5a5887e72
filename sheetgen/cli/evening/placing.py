"""Finding the round and the table of a tally's players. What is not known is asked, or refused."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sheetgen.errors import BadInput
from sheetgen.files.names import NameList, name_key
from sheetgen.files.text import whole_number
from sheetgen.game import CLASSIC
from sheetgen.history.seating import Seating, Where, nearest
from sheetgen.locales import Message, Translator, msg
from sheetgen.tally.model import FileGame, Tally
from sheetgen.tally.scorecard import Scorecard

if TYPE_CHECKING:
    from sheetgen.cli.evening.prompt import OpenPrompt
    from sheetgen.sets import SheetSet

_NAMES_SHOWN = 6


def given_seating(listed: NameList, printed: "SheetSet | None") -> Seating:
    """The manifest's seating or, where that has no names at tables, a class list's."""
    if printed:
        seating = Seating.of_sheets(printed)
        if not listed.tables or (seating.has_tables and seating.pupils):
            return seating
    return Seating.of_list(listed) if listed.tables else Seating({Where(): ()})


@dataclass
class Placing:
    """Matches players to a seating, and splits their tally into one for each table.

    ``recorded`` are the tables that already have a game. It is None if nothing is to be recorded.
    """

    t: Translator
    seating: Seating
    late: Collection[str] = ()
    recorded: Collection[Where] | None = None
    ask: "OpenPrompt | None" = None

    def tables(
        self, names: Sequence[str], round_: int | None, table: int | None
    ) -> dict[Where, Sequence[str]]:
        """The players whose sheets to ask for, by table: these names, or else all seated."""
        seating, chosen = self.seating, self._chosen(round_, table)
        if not names or sorted(seating.pupil(n) or "" for n in names) == sorted(seating.pupils):
            return {where: seating.present(where) for where in chosen}
        if not seating.has_tables:
            return {Where(): names}
        blank = Tally(CLASSIC, dict.fromkeys(names, Scorecard(CLASSIC)))
        placed = self.place([FileGame(blank, round_, table)])
        return {where: list(tally.players) for where, tally in placed.items()}

    def place(self, games: Sequence[FileGame]) -> dict[Where, Tally]:
        """A tally for each table, with the names as the seating spells them."""
        self._check_fit([name for game in games for name in game.tally.players])
        if not self.seating.has_tables:
            return {Where(game.round, game.table): game.tally for game in games}
        for game in games:
            self._chosen(game.round if self.seating.rounds else None, game.table)
        games = [game._replace(tally=self.with_pupils(game.tally)) for game in games]
        if self.seating.rounds and (open_ := [game for game in games if not game.round]):
            round_ = self._round_of(open_)
            games = [game._replace(round=game.round or round_) for game in games]
        placed: dict[Where, Tally] = {}
        for game in games:
            for where, tally in self._split(game).items():
                earlier = placed.get(where, tally).players
                placed[where] = replace(tally, players={**earlier, **tally.players})
        return placed

    def with_pupils(self, tally: Tally, typed: bool = False) -> Tally:
        """The tally with each pupil's name as the seating spells it. Others are asked about.

        A new name that was ``typed`` at the prompt is a latecomer, unless it is nearly a pupil's.
        """
        seating, players = self.seating, dict[str, Scorecard]()
        if not seating.has_tables:
            return tally
        missing = [p for p in seating.pupils if p not in set(map(seating.pupil, tally.players))]
        strangers = [] if self.recorded is None else self._strangers(tally.players)
        strangers = [name for name in strangers if not typed or nearest(name, missing, True)]
        if strangers and not self.ask:
            unknown = (_unknown(name, missing) for name in strangers)
            raise BadInput(*unknown, msg("score.seating.unknown_refused", name=strangers[0]))
        for name, card in tally.players.items():
            pupil = self._meant(name, missing) if name in strangers else seating.pupil(name) or name
            if pupil in players:
                raise BadInput(msg("history.seating.pupil_twice", name=name, pupil=pupil))
            players[pupil] = card
            missing = [other for other in missing if other != pupil]
        return replace(tally, players=players)

    def absences(self, where: Where, tally: Tally) -> tuple[Message, ...]:
        """The note on those who have a seat at this table, and no result."""
        seated = self.seating.present(where) if where.table else ()
        absent = [name for name in seated if name not in tally.players]
        return (msg("score.seating.absent", table=where.table, names=absent),) if absent else ()

    def round_refusal(self) -> BadInput:
        advice = msg("score.say_round", most=self.seating.rounds[-1])
        return BadInput(advice, *self._recorded_rounds())

    def _chosen(self, round_: int | None, table: int | None) -> list[Where]:
        """The tables with this round and this number, as far as those are given."""
        chosen = list(self.seating.tables)
        for part, wanted in (("round", round_), ("table", table)):
            known = sorted({getattr(where, part) for where in chosen} - {None})
            if wanted and wanted not in known:
                key = f"score.seating.no_such_{part}" if known else "score.seating.none"
                raise BadInput(msg(key, number=wanted, known=known))
            chosen = [where for where in chosen if wanted in (None, getattr(where, part))]
        return chosen

    # Names

    def _strangers(self, names: Iterable[str]) -> list[str]:
        admitted = set(map(name_key, self.late))
        strangers = (name for name in self.seating.strangers(names) if not self._seats(name))
        return [name for name in strangers if name_key(name) not in admitted]

    def _check_fit(self, names: Sequence[str]) -> None:
        """Refuse a manifest, or an event, that was made for other players."""
        strangers = self._strangers(names)
        if self.seating.has_tables:
            fits = len(strangers) <= max(2, len(names) // 2)
        else:
            fits = len(strangers) < len(names)
        if not fits:
            raise BadInput(msg("score.seating.other_class", some=strangers[:_NAMES_SHOWN]))

    def _meant(self, name: str, missing: Sequence[str]) -> str:
        """Ask whether an unknown name is a misspelt one or a latecomer's."""
        assert self.ask
        t, prompt, offered = self.t, self.ask(), nearest(name, missing)
        prompt.write("")
        prompt.say(t.say(_unknown(name, missing)))
        menu = {"y": t("score.key.is_pupil", name=offered)} if offered else {}
        menu |= {"o": t("score.key.other_pupil"), "l": t("score.key.came_late", name=name)}
        while (key := prompt.decide(menu)) == "o":
            typed = prompt.ask(t("score.seating.which_pupil"))
            if pupil := self.seating.pupil(typed):
                return pupil
            prompt.say(t.say(_unknown(typed, missing)))
        return offered if key == "y" and offered else name

    # Rounds and tables

    def _seats(self, name: str) -> list[Where]:
        """A player's table in each round. A sheet without a name goes by its letter."""
        seating, pupil = self.seating, self.seating.pupil(name)
        if pupil:
            return [where for where, names in seating.tables.items() if pupil in names]
        sheets = ((where, sheet) for where, own in seating.sheets.items() for sheet in own)
        return [where for where, sheet in sheets if not sheet.player and sheet.id == name]

    def _shared(self, game: FileGame) -> list[Where]:
        """The tables at which all of the game's seated players sat together."""
        seats = [own for name in game.tally.players if (own := self._seats(name))]
        tables = (where for where in self.seating.tables if game.table in (None, where.table))
        return [where for where in tables if all(where in own for own in seats)]

    def _round_of(self, games: Sequence[FileGame]) -> int | None:
        """The only round in which these players shared their tables, or else the user's answer."""
        shared = [{where.round for where in self._shared(game)} for game in games]
        rounds = [n for n in self.seating.rounds if all(n in own for own in shared)]
        if len(self.seating.rounds) == 1 or len(rounds) == 1:
            return (rounds or self.seating.rounds)[0]
        if rounds and self.recorded is None:  # they are one game in any of these rounds
            return None
        if not self.ask:
            raise self.round_refusal()
        prompt = self.ask()
        for note in self._recorded_rounds():
            prompt.say(self.t.say(note))
        question = self.t("score.which_round_is_it", most=self.seating.rounds[-1])
        while (number := whole_number(prompt.ask(question))) not in self.seating.rounds:
            continue
        return number

    def _recorded_rounds(self) -> list[Message]:
        if self.recorded is None:
            return []
        rounds = sorted({where.round for where in self.recorded if where.round})
        key = "score.rounds_recorded" if rounds else "score.no_round_recorded"
        return [msg(key, count=len(rounds), rounds=rounds)]

    def _split(self, game: FileGame) -> dict[Where, Tally]:
        """Split a round by table. A player without a seat joins the one above, unless we ask."""
        tally, seated_round = game.tally, game.round if self.seating.rounds else None
        seats = {
            name: where.table
            for name in tally.players
            for where in self._seats(name)
            if where.round == seated_round
        }
        self._check_seats(game, seats)
        if game.table or not seats:
            return {Where(game.round, game.table): tally}
        names, table = dict[int | None, list[str]](), next(iter(seats.values()))
        for name in tally.players:
            table = seats[name] if name in seats else self._table_of(name, table, seats)
            names.setdefault(table, []).append(name)
        tallies = {}
        for table in sorted(names, key=lambda number: number or 0):
            note = msg("score.seating.added", table=table)
            notes = tuple(note.at(player=name) for name in names[table] if name not in seats)
            cards = {name: tally.players[name] for name in names[table]}
            tallies[Where(game.round, table)] = Tally(tally.layout, cards, notes)
        where, last = tallies.popitem()
        about_all = replace(last, warnings=last.warnings + tally.warnings, skipped=tally.skipped)
        return tallies | {where: about_all}

    def _table_of(self, name: str, likely: int | None, seats: dict[str, int | None]) -> int | None:
        """Where a player without a seat played. An answer is added to the ``seats``."""
        is_admitted = name_key(name) in map(name_key, self.late)
        if not self.ask or self.recorded is None or is_admitted or len(set(seats.values())) == 1:
            return likely
        prompt, tables = self.ask(), {where.table for where in self.seating.tables}
        question = self.t("score.seating.which_table", name=name, likely=likely)
        while True:
            answer = prompt.ask(question)
            if (table := whole_number(answer) if answer else likely) in tables:
                seats[name] = table
                return table

    def _check_seats(self, game: FileGame, seats: dict[str, int | None]) -> None:
        """Refuse a round or a table at which these players plainly did not sit."""
        here = Where(game.round, game.table)
        guests = [name for name, table in seats.items() if game.table not in (None, table)]
        if len(guests) > 1 and 2 * len(guests) >= len(seats):
            some = guests[:_NAMES_SHOWN]
            raise BadInput(msg("score.seating.other_table", where=here.title, some=some))
        if not game.table and len(set(seats.values())) > 1:
            for where in self._shared(game):
                if 2 * len(seats) > len(self.seating.tables[where]):
                    key = "score.seating.other_round"
                    raise BadInput(msg(key, round=game.round, where=where.title))
        if not (seats or game.table) and game.round and self.recorded is not None:
            raise BadInput(msg("score.seating.say_table"))


def _unknown(name: str, missing: Sequence[str]) -> Message:
    if offered := nearest(name, missing):
        return msg("score.seating.unknown_near", name=name, nearest=offered)
    return msg("score.seating.unknown", name=name)
