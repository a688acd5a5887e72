import pytest

from sheetgen.files.names import name_key


@pytest.mark.parametrize(
    ("one", "other"),
    [("O’Neil", "o'neil"), ("De  Luca", "DeLuca"), ("WEIẞ", "Weiß"), ("Zoe\u0301", "ZOÉ")],
)
def test_case_spaces_and_the_kind_of_apostrophe_make_no_difference(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(("one", "other"), [("Weiß", "Weiss"), ("Zoe", "Zoé"), ("O'Neil", "ONeil")])
def test_other_letters_make_another_name(one, other):
    assert name_key(one) != name_key(other)
