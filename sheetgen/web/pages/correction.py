"""The form that corrects one player of a past game, or adds one.

A save that needs the user's agreement comes back with a question. Each of its buttons sends the
form again, with the answers so far in the field ``agreed``.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from starlette.requests import Request
from starlette.responses import Response

from sheetgen.errors import BadInput
from sheetgen.files.names import clean_name, name_key
from sheetgen.game import COLUMNS, OPEN, STRUCK
from sheetgen.game.layout import FACES
from sheetgen.history import players, record
from sheetgen.history.past_game import PastGame
from sheetgen.history.seating import nearest
from sheetgen.history.store import Store
from sheetgen.locales import Message, msg
from sheetgen.sets import MAX_SHEETS
from sheetgen.table import keypad
from sheetgen.table.fields import Fields
from sheetgen.tally.model import Tally
from sheetgen.tally.notation import parse_total
from sheetgen.tally.scorecard import Scorecard
from sheetgen.web import forms, render, responses
from sheetgen.web.pages.past_game import ShownGame, refusal_for, shown_game
from sheetgen.web.visitor import visitor

_CELLS = {"": OPEN, "x": STRUCK, **{str(face): face for face in FACES}}


class Question(Exception):
    """A save that needs agreement. Each answer is a button's label and its word for ``agreed``."""

    def __init__(self, lines: Sequence[Message], *answers: tuple[Message, str]) -> None:
        self.lines, self.answers = lines, answers


@dataclass(frozen=True)
class _Correction:
    shown: ShownGame
    was: str  # the player's name so far, or nothing for one who is added
    name: str
    card: Scorecard
    seen: int | None  # the version of the game that the form was drawn from
    agreed: frozenset[str]

    def save(self, store: Store) -> None:
        game = store.game(self.shown.game.number)
        cards = dict(game.tally().players)
        was = game.player(self.was).name if self.was else ""
        self._check_unchanged(store, game)
        everywhere = self._renames_everywhere(store, game, was)
        name = was if everywhere else self._name_in_this_game(store, game, was)
        card = self._checked_card(cards.get(was))
        if not was and len(cards) >= MAX_SHEETS:
            raise BadInput(msg("history.correct.too_many", most=MAX_SHEETS))
        cards = {name if other == was else other: own for other, own in cards.items()}
        record.correct(store, game, Tally(game.layout, cards | {name: card}))
        if everywhere:
            players.rename(store, store.find_event(game.event), was, self.name)

    def _check_unchanged(self, store: Store, game: PastGame) -> None:
        """Somebody else may have corrected this very player while the form was open."""
        seen = next((g for g in store.versions(game.number) if g.version == self.seen), game)
        then, now = seen.find(self.was), game.find(self.was)
        if now and (not then or then.handed_in != now.handed_in):
            said = msg("history.page.changed_meanwhile", name=now.name, total=now.total)
            raise Question([said], (msg("history.page.save_mine"), "mine"))

    def _checked_card(self, before: Scorecard | None) -> Scorecard:
        card = self.card.count(tuple(before.counted) if before else ())
        if card.is_blank:
            raise BadInput(msg("history.correct.empty_sheet"))
        if card.uncounted and "slips" not in self.agreed:
            lines = [keypad.wording(slip).at(player=self.name) for slip in card.uncounted]
            raise Question(lines, (msg("history.page.anyway"), "slips"))
        if before and before.total is None and card.total is not None:
            if card.total == before.points:
                return before
            if "total" not in self.agreed:
                said = msg(
                    "history.page.cells_go", name=self.name, old=before.points, new=card.total
                )
                raise Question([said], (msg("history.page.keep_total"), "total"))
        return card.count()

    def _renames_everywhere(self, store: Store, game: PastGame, was: str) -> bool:
        """Whether the new name is for all games. It asks, since somebody else may have played."""
        if (
            not was
            or self.name == was
            or "here" in self.agreed
            or game.find(self.name) not in (None, game.find(was))
        ):
            return False
        event = store.find_event(game.event)
        seating = store.seating(event)
        is_pupil = bool(seating and seating.pupil(was))
        if not self.shown.may_erase or not (is_pupil or players.games_with(store, event, was)[1:]):
            return False
        if "everywhere" in self.agreed or name_key(self.name) == name_key(was):
            return True
        answers = [(msg("history.page.rename_here"), "here")]
        try:
            joins = players.would_join(store, event, was, self.name)
            label = msg(
                "history.page.join_everywhere" if joins else "history.page.rename_everywhere"
            )
            answers.insert(0, (label, "everywhere"))
        except BadInput:  # the two have played against each other
            return False
        raise Question([msg("history.page.rename_where", old=was, new=self.name)], *answers)

    def _name_in_this_game(self, store: Store, game: PastGame, was: str) -> str:
        seating, name = store.seating(store.find_event(game.event)), self.name
        if seating and name != was and seating.strangers([name]):
            offered = nearest(name, seating.pupils) or name
            if "nearest" in self.agreed:
                name = offered
            elif "new" not in self.agreed:
                means = msg("web.event.means", name=offered), "nearest"
                new = msg("web.event.admit", count=1, names=[name]), "new"
                raise Question([seating.unknown(name)], means, new)
        name = (seating and seating.pupil(name)) or name
        if (other := game.find(name)) and other.name != was:
            raise BadInput(msg("history.correct.name_taken", name=other.name))
        return name


async def _correctable(request: Request) -> ShownGame:
    if not (shown := await shown_game(request)).may_correct:
        raise refusal_for(shown.game)
    return shown


async def form(request: Request) -> Response:
    """For the player whom the query names, or else for one who is to be added."""
    game, was = (await _correctable(request)).game, forms.query(request).text("player")
    card = game.tally().players[game.player(was).name] if was else Scorecard(game.layout)
    return render.page(request, "past_sheet", past=game, was=was, name=was, card=card, asked=None)


async def save(request: Request) -> Response:
    shown, posted = await _correctable(request), await forms.posted(request)
    tables, was = visitor(request).site.tables, forms.query(request).text("player")
    game, seen = shown.game, posted.maybe_number("version")
    if posted.text("do") == "leave_out":
        others = {n: card for n, card in game.tally().players.items() if n != game.player(was).name}
        as_seen = replace(game, version=seen or game.version)
        await tables.change(
            lambda store: record.correct(store, as_seen, Tally(game.layout, others))
        )
        return responses.redirect(request, f"/games/{game.number}")
    name, card = clean_name(posted.text("name")), _typed_card(game, posted)
    agreed = frozenset(posted.text("agreed").split())
    try:
        await tables.change(_Correction(shown, was, name, card, seen, agreed).save)
    except Question as question:
        typed = {"was": was, "name": name, "card": card, "agreed": " ".join(sorted(agreed))}
        return render.page(request, "past_sheet", 200, past=game, asked=question, **typed)
    return responses.redirect(request, f"/games/{game.number}")


def _typed_card(game: PastGame, posted: Fields) -> Scorecard:
    card = Scorecard(game.layout)
    if posted.choice("kind", ("cells", "total")) == "total":
        return card.with_total(parse_total(game.layout, posted.text("total")))
    for row in range(len(game.layout.rows)):
        typed = (posted.choice(f"cell{row}-{column}", _CELLS) for column in range(COLUMNS))
        card = card.fill_row(row, [_CELLS[text] for text in typed])
    return card
