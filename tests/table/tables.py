"""Tables made of actions, with dice of the test's choosing."""

from sheetgen.game import CLASSIC, Layout
from sheetgen.history.store import pack_layout
from sheetgen.table.actions import applied, opened

ONE_ROW = Layout(rows=((6, 5, 4, 3, 2, 1),))


def table_of(*names, paperless=False, layout=CLASSIC):
    opening = {"number": 1, "paperless": paperless, "layout": pack_layout(layout), "host": "host"}
    return do(opened(opening), "sit", names=names)


def do(table, name, **arguments):
    return applied(table, {"do": name, **arguments})


def typed(table, seat, *rows):
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            value = {"x": 0, ".": None}[cell] if cell in "x." else int(cell)
            table = do(table, "cell", seat=seat, row=row, column=column, value=value)
    return table
