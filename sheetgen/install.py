"""The command that adds an extra to this very installation."""

import json
import sys
from importlib import metadata
from urllib.parse import urlsplit
from urllib.request import url2pathname


def install_line(extra: str) -> str:
    """A pip command for the extra, from the folder, wheel or git URL that we came from.

    The bare name would not do: the project is not on a package index. ``--prefer-binary`` is for
    older systems, where only an earlier release of a dependency may have a wheel.
    """
    try:
        origin = json.loads(metadata.distribution("sheetgen").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        origin = {}
    url = origin.get("url", "")
    if vcs := origin.get("vcs_info"):
        url = url.replace("file:///", "file://localhost/")  # an older pip insists on a host here
        revision = f"@{vcs['requested_revision']}" if "requested_revision" in vcs else ""
        target = f"sheetgen[{extra}] @ {vcs['vcs']}+{url}{revision}"
    elif url.startswith("file:"):
        target = f"{url2pathname(urlsplit(url).path)}[{extra}]"
    else:
        target = f"sheetgen[{extra}] @ {url}" if url else f".[{extra}]"
    editable = "-e " if origin.get("dir_info", {}).get("editable") else ""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f'{python} -m pip install --prefer-binary {editable}"{target}"'
