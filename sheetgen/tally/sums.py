"""The words for things that were added up. Each of them may also be somebody's name."""

import re

from sheetgen.files.text import folded

_TOTALS = "totals?|sum|gesamt(punkte|punktzahl|summe)?|insgesamt|summe|suma"
_POINTS = "score|points|pts|result|punkte|punktzahl|ergebnis|puntos|puntuacion|resultado"
_PARTS = "count|hits|bonus|anzahl|treffer|aciertos|subtotal|zwischensumme"
_AVERAGES = "average|mean|durchschnitt|mittelwert|promedio|media"
_TOTAL = (
    rf"(grand |final |{_POINTS.replace('|', ' |')} )?({_TOTALS})( total| (de )?({_POINTS}))?"
    rf"|final ({_POINTS})|({_POINTS}) (final|totales)"
)
_SUM = re.compile(rf"(row )?({_TOTAL}|{_POINTS}|{_PARTS}|{_AVERAGES})( [0-9]+)?")


def is_sum(text: str) -> bool:
    """Whether a heading, or the label of a line, stands for something added up."""
    return bool(_SUM.fullmatch(folded(text[:40])))


def is_average(text: str) -> bool:
    return bool(re.fullmatch(_AVERAGES, folded(text[:40])))


def total_among(labels: list[str]) -> int | None:
    """Which label stands for a sheet's total. Points do, unless a bonus stands beside them."""
    words = {at: folded(label[:40]) for at, label in enumerate(labels) if is_sum(label)}
    totals = [at for at, word in words.items() if re.fullmatch(_TOTAL, word)]
    points = [at for at, word in words.items() if re.fullmatch(_POINTS, word)]
    if totals:
        return totals[-1]
    return points[0] if len(points) == 1 and "bonus" not in words.values() else None
