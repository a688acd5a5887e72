"""The words for what a player can decide."""

from sheetgen.coach.players.position import faces_of
from sheetgen.coach.words import listed
from sheetgen.game import Choice, Game, Reroll, Strike, Write
from sheetgen.game.colours import colour_name
from sheetgen.game.rows import is_hit
from sheetgen.locales import Message, msg

SLIGHT = 0.05  # a cost below this rounds to nothing


def as_instruction(game: Game, seat: int, choice: Choice) -> Message:
    """A sentence that tells the player to do it: "Write blue 5 (a hit) and white 3." """
    match choice:
        case Write(colours):
            return msg("coach.do.write", dice=_dice(game, seat, colours, mark_hits=True))
        case Strike():
            return msg("coach.do.strike", colour=_struck(game, seat))
    return msg("coach.do.reroll" if choice == Reroll() else "coach.do.stay")


def as_subject(game: Game, seat: int, choice: Choice) -> Message:
    """The choice as the subject of a sentence: "Writing blue 5"."""
    match choice:
        case Write(colours):
            dice = _dice(game, seat, colours, mark_hits=False)
            more_fit = len(colours) < len(game.before[seat].writable(faces_of(game)))
            return msg("coach.doing.write", dice=msg("coach.only", dice=dice) if more_fit else dice)
        case Strike():
            return msg("coach.doing.strike", colour=_struck(game, seat))
    return msg("coach.doing.reroll" if choice == Reroll() else "coach.doing.stay")


def _dice(game: Game, seat: int, colours: tuple[str, ...], *, mark_hits: bool) -> Message:
    sheet, faces = game.before[seat], faces_of(game)
    cells = zip(sheet.colours[sheet.current_row], game.layout.rows[sheet.current_row], strict=True)
    return listed(
        [
            msg(
                "coach.hit" if mark_hits and is_hit(faces[colour], printed) else "coach.die",
                colour=colour_name(colour),
                face=faces[colour],
            )
            for colour, printed in cells
            if colour in colours
        ]
    )


def _struck(game: Game, seat: int) -> Message:
    return colour_name(game.before[seat].strike_colour)
