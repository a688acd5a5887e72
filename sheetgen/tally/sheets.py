"""From typed cells to sheets: each is read, and held against the rules."""

from sheetgen.errors import BadInput, refuse
from sheetgen.files.names import clean_name, name_key
from sheetgen.files.text import excerpt, folded
from sheetgen.game import CLASSIC, OPEN_ROW, Layout, Row
from sheetgen.game.rows import sheet_faults
from sheetgen.game.scoring import HandedIn
from sheetgen.locales import Message, msg
from sheetgen.tally.model import Tally
from sheetgen.tally.notation import parse_total, read_cells
from sheetgen.tally.scorecard import Scorecard
from sheetgen.tally.sums import is_average
from sheetgen.tally.typed import COUNTED, TypedPlayer, TypedTally

MOST_PLAYERS = 720  # as the largest set has sheets
_YES = (COUNTED, "yes", "true", "x", "ja", "si")


def checked(typed: TypedTally, layout: Layout | None = None, allow_slips: bool = False) -> Tally:
    """Read every cell and hold it against the rules, under this layout or else the file's own."""
    if sum(player.as_sum is None for player in typed.players) > MOST_PLAYERS:
        raise BadInput(msg("files.too_many_players", most=MOST_PLAYERS))
    own, faults = typed.layout, list(typed.faults)
    layout = layout or own or CLASSIC
    players: dict[str, Scorecard] = {}
    lines: dict[str, int] = {}
    footers = _footers(typed.players)
    for player in typed.players:
        is_last = player in footers
        if player.as_sum is not None and (faults or _is_sum(player, is_last, players)):
            text = f"{player.name}, {player.as_sum}".removeprefix(", ")
            is_footer = is_last and not is_average(player.name)
            typed.leave_out(player.line, text, "footer" if is_footer else "sum")
            continue
        problems: list[Message] = []
        name = _name(player, lines, problems)
        sheet, slips = _sheet(player, layout, problems)
        players[name] = Scorecard.of(layout, sheet)
        if slips and (allow_slips or folded(player.slips) in _YES):
            players[name] = players[name].count()
        else:
            problems += slips
        faults += [f.at(line=f.place.line or player.line or None, player=name) for f in problems]
    if not players and not faults:
        faults.append(msg("files.no_players"))
    refused = {excerpt(fault.place.player or "") for fault in faults}
    faults += [doubt for doubt in typed.doubts if doubt.place.player in refused]
    refuse(sorted(faults, key=lambda fault: fault.place.line or 0))
    differs = own and (own.rows, own.bonus) != (layout.rows, layout.bonus)
    warnings = [*typed.doubts, *([msg("files.other_layout", name=layout.name)] if differs else [])]
    skipped = tuple(sorted(typed.skipped, key=lambda entry: entry.line))
    return Tally(layout, players, tuple(warnings), skipped=skipped)


def _footers(lines: list[TypedPlayer]) -> list[TypedPlayer]:
    """Where a footer can stand: last, or beside an average in the last two lines."""
    last = lines[-2:] if any(is_average(line.name) for line in lines[-2:]) else lines[-1:]
    return last if last and last[-1].as_sum is not None else []


def _is_sum(line: TypedPlayer, is_last: bool, above: dict[str, Scorecard]) -> bool:
    """Whether its number is the total of the sheet above or, at the end, made of all the others."""
    sheet = next(reversed(above.values()), None)
    if sheet and sheet.total is None and sheet.points == line.as_sum:
        return True
    totals = [sheet.points for sheet in above.values()] if is_last else []
    if len(totals) > 1 and is_average(line.name):
        return line.as_sum in (sum(totals) // len(totals), -(-sum(totals) // len(totals)))
    return bool(totals) and sum(totals) == line.as_sum


def _name(player: TypedPlayer, lines: dict[str, int], faults: list[Message]) -> str:
    try:
        name = clean_name(player.name)
    except BadInput as error:
        name = excerpt(player.name)
        faults += error.faults
    if name and name_key(name) in lines:
        first = lines[name_key(name)]
        faults.append(msg("files.name_twice", first=first) if first else msg("game.names_equal"))
    lines.setdefault(name_key(name), player.line)
    return name


def _sheet(
    player: TypedPlayer, layout: Layout, faults: list[Message]
) -> tuple[HandedIn, list[Message]]:
    """What the player hands in, and its slips."""
    if player.total is not None:
        try:
            return parse_total(layout, player.total), []
        except BadInput as error:
            faults += error.faults
            return 0, []
    rows: list[Row] = [OPEN_ROW] * len(layout.rows)
    lines: dict[int | None, int] = {}
    for typed in player.rows:
        problems: list[Message] = []
        if typed.number in lines:
            problems = [msg("files.row_twice", first=lines[typed.number])]
        elif 1 <= typed.number <= len(rows):
            lines[typed.number] = typed.line
            numbers = layout.rows[typed.number - 1]
            rows[typed.number - 1], problems = read_cells(numbers, typed.cells)
        elif any(typed.cells):
            problems = [msg("files.no_such_row", count=len(rows), name=layout.name)]
        faults += [fault.at(line=typed.line or None, row=typed.number) for fault in problems]
    return tuple(rows), [f.at(line=lines[f.place.row] or None) for f in sheet_faults(layout, rows)]
