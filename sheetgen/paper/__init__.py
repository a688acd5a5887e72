"""Geometry, drawing one sheet, and placing sheets on pages."""

# These are not in options.py, because api.py needs them and every command imports api.py.
DEFAULT_FOLDER = "output"
DEFAULT_PER_PAGE = 2
DEFAULT_STYLE = "colour"
