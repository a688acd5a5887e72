"""The baseline for printing: shuffled sheets, one a page, in plain reportlab.

It checks nothing, embeds no font, and writes no marks and no manifest. With 0 sheets it measures
Python, the three core libraries and one blank page.

    python tools/bench/baseline.py 600 out.pdf
"""

import importlib
import random
import sys

from reportlab.pdfgen.canvas import Canvas

# The spots of a three by three grid that each face covers.
SPOTS = ("4", "08", "048", "0268", "02468", "023568")


def cell(pdf: Canvas, left: int, bottom: int, colour: str, face: int) -> None:
    pdf.setFillColor(colour)
    pdf.roundRect(left, bottom, 40, 40, 6, fill=1)
    pdf.setFillColor("grey")
    for spot in SPOTS[face - 1]:
        up, across = divmod(int(spot), 3)
        pdf.circle(left + 10 * (across + 1), bottom + 10 * (up + 1), 3, fill=1)
    for offset, side in ((0, 45), (48, 12)):
        pdf.rect(left + offset, bottom - 50, side, side)


def main(sheets: int, path: str) -> None:
    for library in ("click", "yaml"):  # so that both sides pay the same to start
        importlib.import_module(library)
    colours = ["yellow", "blue", "white", "red", "green", "black"]
    pdf = Canvas(path)
    for _ in range(sheets):
        for bottom in range(700, 100, -120):
            random.shuffle(colours)
            for place, colour in enumerate(colours):
                cell(pdf, 40 + 80 * place, bottom, colour, 6 - place)
        pdf.drawString(40, 60, "1 3 6 10 15 21")
        pdf.showPage()
    if not sheets:
        pdf.showPage()
    pdf.save()


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
