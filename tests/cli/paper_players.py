"""Players who keep paper sheets beside our roller."""

from sheetgen.game import OPEN_ROW
from sheetgen.game.rows import is_complete
from sheetgen.tally.notation import format_row


def played(printed, roller):
    """The sheets and the number of turns, when nobody rerolls and all write what they can."""
    sheets = list(printed)
    while True:
        faces = roller.throw.faces
        sheets = [
            sheet.write(faces, tuple(dice)) if (dice := sheet.writable(faces)) else sheet.strike()
            for sheet in sheets
        ]
        if any(sheet.finished for sheet in sheets):
            return sheets, roller.turn
        roller.next_turn()


def keys_for(sheet):
    """What is typed for a sheet at the prompt."""
    begun = [row for row in sheet.cells if row != OPEN_ROW]
    ends_empty = is_complete(begun[-1]) and not sheet.finished
    return "".join(format_row(row, "") for row in begun) + ("......" if ends_empty else "")
