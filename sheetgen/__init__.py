"""Print the sheets, roll the dice and total the scores of the dice game Twenty One.

``__all__`` is the public API. Everything else may change from one release to the next.
"""

from sheetgen.api import generate, load_layout, roll, score
from sheetgen.errors import BadInput, IllegalMove, SheetgenError

__version__ = "2.0.0"

__all__ = ["BadInput", "IllegalMove", "SheetgenError", "generate", "load_layout", "roll", "score"]
