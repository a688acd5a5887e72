"""Tallies as tables. A line is a player's if it is shaped like one, whatever its words."""

import re
from dataclasses import replace
from typing import NamedTuple

from sheetgen.errors import refuse
from sheetgen.files.headings import is_game_title, is_name_too, is_sum, is_total, label_number
from sheetgen.files.spreadsheet import SEPARATORS, FileLine, split_lines
from sheetgen.files.text import excerpt, folded, whole_number
from sheetgen.game import COLUMNS, score_row
from sheetgen.game.rows import row_faults
from sheetgen.locales import msg
from sheetgen.tally.columns import ROW, Columns, find_header, is_bare, refuse_second
from sheetgen.tally.gathering import FORMAT, Gathering, Player, WrittenRow
from sheetgen.tally.notation import split_row


def find_table(text: str) -> list[FileLine] | None:
    """The text's lines, split by whichever separator makes a tally of them."""
    head = "\n".join(line[:10_000] for line in text[:100_000].lstrip().split("\n")[:1000])
    tables = {sep: split_lines(head, sep) for sep in SEPARATORS if sep in head}
    for recognises in (find_header, is_bare):
        for separator, lines in tables.items():
            if recognises(lines):
                return split_lines(text, separator)
    return None


def read_workbook(data: bytes, found: Gathering) -> None:
    """The first worksheet with a header of sheets, or else of totals, or else the first."""
    from sheetgen.files.workbook import worksheets

    sheets = worksheets(data)
    holds = {title: header[1] for title, lines in sheets.items() if (header := find_header(lines))}
    chosen = min(holds, key=lambda title: holds[title] == "total", default=next(iter(sheets)))
    read_table(sheets.pop(chosen), found)
    for title, lines in sheets.items():
        found.leave_out(lines[0].number, title, "worksheet")


def read_table(lines: list[FileLine], found: Gathering) -> None:
    columns = Columns.of(lines)
    body = [line for line in lines if _is_data(line, columns, found)]
    if found.saved:  # we write no errors, so a "#N/A" in our own file is a player's name
        body = [line._replace(errors=frozenset()) for line in body]
    who = (*columns.player, columns.row, columns.round, columns.table, columns.date)
    refuse(fault for line in body for fault in line.faults_in(who))
    scored = (line for line in body if line.cell(columns.total) or any(columns.values(line)))
    named = [line for line in scored if (name := line.joined(columns.player)) and not is_sum(name)]
    columns = replace(columns, numbers=columns.game_numbers(named))
    found.date = columns.one_date(named)
    for heading in columns.unread(body):
        found.leave_out(columns.header.number, heading, "column")
    for own in _by_player([_Line.of(line, columns) for line in body], columns, found):
        if own[0].is_sum:
            _add_sum(own[0], columns, found)
        elif any(line.rows for line in own):
            _add_sheet(own, columns, found)
        else:
            _add_total(own, columns, found)


class _Line(NamedTuple):
    """A line of the file, sorted into its columns."""

    source: FileLine
    player: Player
    label: str  # in the row column
    total: str
    rows: list[WrittenRow]  # numbered 0 where the file gives no number
    is_sum: bool = False

    @classmethod
    def of(cls, line: FileLine, columns: Columns) -> "_Line":
        player = Player(line.number, line.joined(columns.player), columns.game_of(line))
        label, total, cells = line.cell(columns.row), line.cell(columns.total), columns.values(line)
        if is_sum(label):
            amount = total or "".join(list(filter(None, cells))[-1:])
            return cls(line, player, label, amount if is_total(label) else "", [])
        if columns.line_holds != "row":
            numbers = [int(folded(columns.header.cells[at][:40])[-1]) for at in columns.cells]
            rows = [_packed(line, *row) for row in zip(numbers, cells, strict=True) if row[1]]
            return cls(line, player, label, total, rows)
        number = whole_number(re.sub(rf"(?i)^{ROW} |\.$", "", label)) or label_number(label) or 0
        row = WrittenRow(line.number, number, cells)
        if len(cells) == 1 or (len(cells[0]) > 3 and not any(cells[1:])):
            row = _packed(line, number, cells[0])
        return cls(line, player, label, total, [row] if label or any(cells) else [])

    def looks_like_a_sum(self, same_player: bool) -> bool:
        """Whether it has no name or one such as Total, and amounts that are not shaped like a row.

        ``same_player`` says that the line has no name, or that of the line above.
        """
        name = self.player.name
        if name and (not is_sum(name) or is_total(self.label)):
            return False
        if not self.rows:
            return bool(self.total or not name)
        values = [text for row in self.rows for text in ([row.text] if row.text else row.cells)]
        first = " ".join(filter(None, self.rows[0].cells))
        fewest = COLUMNS if len(self.rows) > 1 else 3
        if same_player or self.label or re.fullmatch(f"[0-6]( [0-6]){{{fewest - 1},5}}", first):
            return False
        return all(re.fullmatch("([0-9]+([.,][0-9]+)?|[=#].*)?", text) for text in values)


def _packed(line: FileLine, number: int, text: str) -> WrittenRow:
    """A whole row in one cell, which a spreadsheet may have made a decimal number."""
    text = re.sub(r"^([0-9]|[0-9]{5,6})[.,]0+$", r"\1", text)
    return WrittenRow(line.number, number, split_row(text), text)


def _is_data(line: FileLine, columns: Columns, found: Gathering) -> bool:
    """Whether the line holds results. Others are left out, or read as our format or layout."""
    header, first = columns.header, line.cells[0]
    if line.number > header.number:
        is_comment = first.startswith("# ") and not (line.cell(columns.row) and line.cell(1))
        if is_comment or line.cells == header.cells:
            found.leave_out(line.number, line.text, "comment" if is_comment else "heading")
            return False
        return True
    if version := re.fullmatch(r"sheetgen tally format (\S+)", first):
        from sheetgen.files.yaml_tree import check_version

        check_version(whole_number(version[1]) or excerpt(version[1]), FORMAT, line.number)
        found.saved = True
    elif first == "layout" and line.cell(1).startswith("{"):
        from sheetgen.files import layouts, yaml_tree

        node = yaml_tree.parse("\n" * (line.number - 1) + line.cell(1))
        found.use_saved_layout(layouts.layout_from(node))
    elif line is not header:
        values = [line.cell(columns.total)] if columns.line_holds == "total" else line.cells[1:]
        found.leave_out_title(line.number, line.text, first, values)
    return False


def _by_player(lines: list[_Line], columns: Columns, found: Gathering) -> list[list[_Line]]:
    """The lines of each player, and each line of sums by itself."""
    owners: dict[object, list[_Line]] = {}
    above, key = Player(0, ""), found.name_key
    in_rows, numbered = columns.line_holds == "row", columns.row is not None
    for line in lines:
        player, text = line.player, line.source.text
        same_player = in_rows and key(player.name) in ("", key(above.name))
        if not (line.rows or line.total) and is_game_title(text):
            found.leave_out(player.line, text, "title")
            if owners and not columns.numbers:
                found.add_fault(Player(player.line, ""), msg("tally.title_between", text=text[:40]))
        elif line.looks_like_a_sum(same_player):
            owners[player] = [line._replace(is_sum=True)]
        elif numbered and line.rows and not line.rows[0].number:
            found.add_fault(player, msg("files.row_number", value=excerpt(line.label)))
        else:
            if same_player:  # a sheet's name, table and round may stand only in its first line
                player = Player(player.line, above.name, player.game or above.game)
            own = owners.setdefault((player.game, key(player.name)) if in_rows else player, [])
            if own and line.rows and not (same_player or numbered):
                found.add_fault(player, msg("tally.doubt.two_blocks", first=own[0].player.line))
            else:
                own.append(line._replace(player=player))
            above = player
    return list(owners.values())


def _add_sum(line: _Line, columns: Columns, found: Gathering) -> None:
    """Leave out a line of sums, unless it may be a player who is called Suma, say.

    In a table of totals it then counts as a player. In a table of sheets it is refused.
    """
    name, amount = line.player.name, line.total or str(sum(_amounts(line.rows)) or "")
    if line.source.errors:  # a sum that was never worked out is not needed, but a total is
        refuse(line.source.faults_in(columns.used if is_name_too(name) else ()))
        amount = ""
    if amount and columns.line_holds == "total":
        found.add_sum_or_total(line.player, amount)
    elif amount and not line.label and (not name or is_name_too(name)):
        found.add_sum_or_total(line.player, amount, msg("tally.doubt.sum_or_player"))
    else:
        found.leave_out(line.source.number, line.source.text, "sum")


def _add_total(lines: list[_Line], columns: Columns, found: Gathering) -> None:
    for line in lines:
        refuse(line.source.faults_in(columns.used))
        if line.total:
            refuse_second(columns.header, columns.totals)
            found.add_total(line.player, line.total)
        else:
            found.leave_out(line.source.number, line.source.text, "no_score")


def _add_sheet(lines: list[_Line], columns: Columns, found: Gathering) -> None:
    refuse(fault for line in lines if line.rows for fault in line.source.faults_in(columns.cells))
    player, rows = lines[0].player, [row for line in lines for row in line.rows]
    rows = [row._replace(number=row.number or at) for at, row in enumerate(rows, 1)]
    rows.sort(key=lambda row: row.number)
    heading = columns.header.cell(columns.cells[0])
    if _amounts(rows) and (columns.line_holds == "sheet" or is_sum(heading)):
        total = whole_number(lines[0].total) if columns.line_holds == "sheet" else None
        if not _are_cells(player, rows, total, heading, found):
            return
    rows = [_with_lost_zeros(player, rows, row, found) for row in rows]
    card = found.add_rows(player, rows, "".join({x.source.cell(columns.slips) for x in lines}))
    right = {card.points, *(score_row(card.layout, *row).total for row in enumerate(card.cells))}
    for line in lines:
        if not line.rows and (line.total or line.label):
            found.leave_out(line.source.number, line.source.text, "sum")
        elif line.total and whole_number(line.total) not in right:
            found.leave_out(line.source.number, line.total, "other_total")
            if card.is_blank:
                found.add_fault(line.player, msg("tally.doubt.neither"))


def _with_lost_zeros(
    player: Player, rows: list[WrittenRow], row: WrittenRow, found: Gathering
) -> WrittenRow:
    """Put back the leading zeros (struck cells) that a spreadsheet drops from a packed row.

    ``54321`` may be an unfinished row, or have been ``054321``. If only one of the two is legal,
    it is taken. If both are, the row is refused.
    """
    if not re.fullmatch("[1-6][0-6]{0,4}", row.text) or row.number > len(found.layout.rows):
        return row
    printed, whole = found.layout.rows[row.number - 1], row.text.zfill(COLUMNS)
    if any(row_faults(printed, list(map(int, whole)))):
        return row
    is_last = not any(other.number > row.number and any(other.cells) for other in rows)
    may_be_a_sum = len(row.text) < 3
    if (is_last or may_be_a_sum) and not any(row_faults(printed, list(map(int, row.text)))):
        struck, begun = " ".join(whole.replace("0", "x")), " ".join(row.text.ljust(COLUMNS, "."))
        doubt = msg("tally.doubt.zeros", value=row.text, struck=struck, begun=begun)
        found.add_fault(player, doubt.at(line=row.line, row=row.number))
    return row._replace(cells=list(whole))


def _amounts(rows: list[WrittenRow]) -> list[int]:
    """Each row as a number, if every row is written as up to three digits. Otherwise empty."""
    found = [re.fullmatch("(0|[1-9][0-9]{0,2})([.,]0+)?", row.text) for row in rows]
    return [int(number[1]) for number in found if number] if all(found) else []


def _are_cells(
    player: Player, rows: list[WrittenRow], total: int | None, heading: str, found: Gathering
) -> bool:
    """Whether numbers such as 21 can only be cells. If not, add them up as sums, or refuse them."""
    layout, amounts = found.layout, _amounts(rows)
    card, faults = found.card_of(rows)
    as_cells = not faults and not card.slips
    best = [score_row(layout, *row).total for row in enumerate(layout.rows)]
    in_order = [row.number for row in rows] == list(range(1, len(best) + 1))[: len(rows)]
    as_sums = in_order and all(amount <= most for amount, most in zip(amounts, best, strict=False))
    if is_game_title(heading) and len(rows) < len(best):  # Round 1, Round 2: rows, or whole games?
        as_cells = as_sums = False
    if total == sum(amounts) or (as_sums and not as_cells and total is None):
        found.add_total(player, str(sum(amounts)))
    elif as_cells and (total == card.points or not (as_sums or is_sum(heading))):
        return True
    elif as_cells:
        begun = " ".join(rows[0].text.ljust(COLUMNS, "."))
        doubt = msg("tally.doubt.sums", value=rows[0].text, begun=begun, total=sum(amounts))
        found.add_fault(player, doubt)
    elif as_sums:
        found.add_fault(player, msg("tally.doubt.other_total", sum=sum(amounts), total=total))
    else:
        found.add_fault(player, msg("tally.doubt.neither"))
    return False
