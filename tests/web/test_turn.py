"""A turn as a phone is offered it, and what comes after a game. No browser is needed."""

import re

import pytest

from sheetgen.errors import IllegalMove
from sheetgen.game import CLASSIC, Stay, Write
from sheetgen.locales import LANGUAGES, Translator
from sheetgen.table import coaching
from sheetgen.web.views import Gain, Play
from tests.table.tables import ONE_ROW, Evening, do, table_of
from tests.web.visiting import Visiting, site_on, words

COLOURS = CLASSIC.colour_ids  # as the first row of the first sheet has them


def thrown(*names, faces=(6, 5, 3, 2, 2, 2), **kind):
    return do(table_of(*names, **kind), "throw", faces=faces)


def on_two_phones(**kind):
    return do(thrown("Ana", "Ben", **kind), "assign", seat=1, phone="ben")


@pytest.mark.parametrize("big_screen", [False, True])
def test_on_paper_the_next_throw_is_offered_only_after_the_dice_are_kept(big_screen):
    table = thrown("Ana", "Ben")
    deciding, kept = (Play(t, "host", big_screen=big_screen) for t in (table, do(table, "keep")))
    assert deciding.buttons == ("reroll", "keep")
    assert (kept.buttons, str(kept.status)) == (("throw",), "Everybody writes!")


@pytest.mark.parametrize("paperless", [False, True])
def test_a_waiting_player_is_told_who_may_throw_again(paperless):
    waiting = Play(on_two_phones(paperless=paperless), "ben")
    assert (waiting.buttons, waiting.moves) == ((), ())
    assert Translator("es").say(waiting.status) == "Ana puede tirar 2 veces más."


def test_the_dice_of_the_turn_before_are_those_that_were_kept():
    table = do(thrown("Ana"), "reroll", faces=[4] * 6)
    assert table.dice.turn_before is None
    table = do(do(do(table, "keep"), "throw", faces=[2] * 6), "reroll", faces=[3] * 6)
    assert list(table.dice.turn_before.throw.faces.values()) == [4] * 6


def test_the_throwers_write_keeps_the_dice_and_nobody_elses_does():
    table = on_two_phones(paperless=True)
    assert Play(table, "host").moves == ("write",)
    with pytest.raises(IllegalMove, match="may still throw"):
        do(table, "write", seat=1, colours=["blue"])
    with pytest.raises(IllegalMove, match="may still throw"):
        do(table, "strike", seat=0)
    table = do(table, "write", seat=0, colours=["yellow"])
    assert [choice for *_, choice in table.play.decisions] == [Stay(), Write(("yellow",))]
    assert Play(table, "ben").moves == ("strike", "write")
    assert do(table, "take_back", seat=0).dice.standing


def test_a_write_that_is_refused_does_not_keep_the_dice():
    evening = Evening("Ana", paperless=True)
    evening.table = do(evening.table, "throw", faces=[6] * 6)
    evening.refusal(IllegalMove, "host", "write", seat=0, colour="black")
    assert not evening.table.dice.standing


@pytest.mark.parametrize(
    ("faces", "written", "gain", "cheer"),
    [
        ((5, 4, 3, 2, 2, 2), 1, Gain(5, (0,), 0, None), "None"),
        ((6, 4, 3, 2, 2, 2), 2, Gain(6 + 4 + 1, (0, 1), 1, None), "Exact hit!"),
        ((6, 5, 3, 2, 2, 2), 2, Gain(6 + 5 + 3, (0, 1), 2, None), "2 exact hits!"),
        ((1,) * 6, 6, Gain(6 + 1, (0, 1, 2, 3, 4, 5), 1, 1), "Row 1 is full!"),
    ],
)
def test_a_hit_and_a_full_row_are_cheered(faces, written, gain, cheer):
    table = thrown("Ana", "Ben", faces=faces, paperless=True)
    play = Play(do(table, "write", seat=0, colours=COLOURS[:written]), "host")
    assert (play.gain(table.seats[0]), play.gain(table.seats[1])) == (gain, None)
    assert str(gain.cheer) == cheer


def test_only_the_big_screen_and_a_tables_one_phone_sound_for_others():
    alone, two = thrown("Ana", "Ben", paperless=True), on_two_phones(paperless=True)
    assert Play(alone, "host").loud and Play(two, "anybody", big_screen=True).loud
    quiet = (Play(alone, "watcher"), Play(two, "host"), Play(two, "ben"), Play(thrown(), "host"))
    assert not any(play.loud for play in quiet)


@pytest.mark.parametrize(
    ("faces", "seat", "line"),
    [
        ((6, 5, 4, 3, 2, 1), 0, "Write the 6 marked dice."),
        ((2, 6, 6, 6, 6, 6), 0, "Throw again."),
        ((5, 6, 6, 6, 6, 6), 1, "For now: Write blue."),
    ],
)
def test_a_hint_is_one_short_line_with_its_points_behind_it(faces, seat, line):
    hint = coaching.hint(thrown("Ana", "Ben", faces=faces, paperless=True).play.game, seat)
    assert str(hint.line) == line
    assert all(len(Translator(language).say(hint.line)) <= 32 for language in LANGUAGES)
    details = " ".join(map(str, hint.details))
    assert "points" in details and "Hurry" not in details


@pytest.fixture
def site(store):
    return site_on(store)


def test_a_phone_that_is_passed_round_keeps_the_sheet_until_it_is_handed_on(site):
    host = Visiting(site, "host").open("paperless")
    host.tap("add", names="Ana, Ben")
    for do_ in ("throw", "keep"):
        host.tap(do_)
    fields = re.findall(r'name="(for|seat)" value="(\d+)"', host.page().partition('id="move"')[2])
    page = host.tap("strike", **dict(fields))
    assert ("Sheet A: Ana" in page, 'id="hand-on"' in page) == (True, True)
    assert 'id="strike"' not in page
    assert ("Sheet B: Ben" in host.page(), 'id="strike"' in host.page()) == (True, True)


def strike_out(host, *seats):
    """A game of six turns, in which nobody writes."""
    for _ in range(6):
        host.tap("throw")
        host.tap("keep")
        for seat in seats:
            host.tap("strike", seat=seat)


def test_a_review_survives_the_rematch_and_the_standings_follow_the_winner(site):
    site.layouts["one"] = ONE_ROW
    ana = Visiting(site, "ana").open("paperless")
    ana.tap("settings", layout="one")
    ben = Visiting(site, "ben").at(ana)
    for phone, name in ((ana, "Ana"), (ben, "Ben")):
        phone.tap("join", name=name)

    def review(view=""):
        return re.search('<section id="review".*?</section>', ben.page(view), re.S)[0]

    strike_out(ana, 0, 1)
    first = review()
    assert "Where Ben lost the most points" in first and "points" in first
    ana.tap("rematch")
    assert review() == first
    ana.tap("throw")
    assert f'{ben.table}/review"' in ben.page() and review("/review") == first
    ana.tap("rematch")  # a game that is given up has no review
    assert review("/review") == first
    strike_out(ana, 0, 1)
    end = words(ben.get(ben.table))
    parts = ("Ana and Ben share the win with 0", "This table: 2 games", "This game", "Sheet ")
    assert sorted(parts, key=end.index) == list(parts)


def offered(phone, kind="paperless"):
    form = re.search('id="same">.*?</form>', phone.open(kind).page(), re.S)
    return re.findall('name="name" value="(.*?)"', form[0]) if form else []


def test_a_new_table_seats_the_last_players_with_one_tap(site):
    host = Visiting(site, "host")
    assert offered(host) == []
    host.tap("add", names='"Brook, Ada"; Ben')
    host.tap("opponent", strength="easy")
    assert offered(Visiting(site, "stranger")) == []
    assert (names := offered(host, "paper")) == ["Brook, Ada", "Ben"]
    for _ in range(2):
        assert 'id="same"' not in host.tap("same_players", name=names)
    assert [player["name"] for player in host.state()["players"]] == names


def test_the_last_players_outlast_their_table_and_a_class_does_not_fit_without_paper(site):
    host = Visiting(site, "host").open("tally")
    host.tap("add", names="A, B, C, D, E, F, G")
    for seat in range(7):
        host.tap("total", seat=seat, total=90 - seat)
    host.tap("close")
    assert offered(host, "paperless") == []
    assert offered(host, "paper") == list("ABCDEFG")


def test_no_name_of_a_lesson_is_offered(site):
    teacher, pupil = Visiting(site, "teacher"), Visiting(site, "pupil")
    teacher.post("/print", data={"names": "Ana\nBen\nCy\nDi", "tables": 2, "want": "tables"})
    pupil.table = "/tables/1"
    pupil.tap("claim", seat=0)
    for seat in (0, 1):
        pupil.tap("total", seat=seat, total=50)
    assert pupil.state()["result"]
    assert offered(pupil) == offered(teacher) == []
