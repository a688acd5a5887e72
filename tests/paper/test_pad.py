from collections import Counter
from itertools import product

import pytest

from sheetgen import generate
from sheetgen.paper.pages import pad_pages


def piles(pages):
    return [[page[place] for page in pages if place < len(page)] for place in range(len(pages[0]))]


@pytest.mark.parametrize("per_page", [1, 2, 4])
def test_every_cut_pile_runs_through_the_set_and_each_sheet_comes_equally_often(per_page):
    for count, copies in product(range(1, 14), range(2, 26)):
        pages = pad_pages(range(count), copies, per_page)
        assert Counter(sheet for page in pages for sheet in page) == dict.fromkeys(
            range(count), copies
        )
        assert all(len(page) == per_page for page in pages[:-1])
        runs = [pile[at : at + count] for pile in piles(pages) for at in range(len(pile))]
        assert all(len(set(run)) == len(run) for run in runs)
        if count == 6:
            assert all(len(set(page)) == len(page) for page in pages)


def test_a_printed_pad_is_cut_so():
    printed = generate(copies=17, per_page=4).as_dict()["sheets"]
    first_pile = [sheet["id"] for sheet in printed if sheet["frame"] == printed[0]["frame"]]
    assert "".join(first_pile) == "ABCDEF" * 4 + "AB"


def test_a_single_copy_keeps_its_order():
    assert "".join(placed.sheet.id for placed in generate(per_page=4).placed) == "ABCDEF"
