"""What one request may ask for. docs/table.md states these figures."""

MAX_PRINTED = 1000  # sheets in one PDF

FORM_BYTES = 100_000
PRINT_BYTES = 3_000_000
PHOTO_BYTES = 30_000_000
