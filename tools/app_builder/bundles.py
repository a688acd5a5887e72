"""Packing a folder for sheetgen/offline_app/static/bundles.js."""

import gzip
import json
from pathlib import Path

from tools.app_builder.tools import digest, files_in


def pack(folder: Path) -> tuple[str, bytes]:
    """The bundle's path in the site, and its bytes. Not .gz, which some hosts unpack on the way."""
    files = files_in(folder)
    listed = json.dumps([[path, len(data)] for path, data in files.items()])
    packed = gzip.compress(b"".join([listed.encode(), b"\n", *files.values()]), 6, mtime=0)
    return f"bundles/{folder.name}-{digest([packed])}.bin", packed
