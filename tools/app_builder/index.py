"""index.html: the start page of ``serve``, plus the app's scripts and web manifest."""

import json
from collections.abc import Mapping

from tools.app_builder.icons import NIGHT

Pages = Mapping[str, Mapping[str, str]]  # what inside.py rendered, by language

ICONS = {size: f"icon-{size}.png" for size in (180, 192, 512)}

_HEAD = """<meta name="description" content="{description}">
<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="{icon}">
<link rel="stylesheet" href="{static}/app.css">
<script type="application/json" id="build">{build}</script>
<script src="{static}/app.js"></script>
<noscript><style>#page {{ display: none }} [data-panel=cannot].app-panel[hidden] {{ display: block !important }}</style></noscript>
"""  # noqa: E501

# In the oldest JavaScript, for a browser that could not read app.js.
_OPEN = """<script>
if (window.openApp) openApp();
else {
  document.documentElement.className = "app-stopped";
  var panels = document.querySelectorAll("[data-panel=cannot]");
  for (var n = 0; n < panels.length; n++) panels[n].removeAttribute("hidden");
}
</script>
"""


def index_page(pages: Pages, static: str, build: Mapping[str, object]) -> bytes:
    known = {**build, "pages": {language: page["home"] for language, page in pages.items()}}
    head = _HEAD.format(
        description=pages["en"]["description"],
        icon=ICONS[180],
        static=static,
        build=json.dumps(known).replace("<", "\\u003c"),
    )
    shells = "".join(page["shell"] for page in pages.values())
    start = pages["en"]["home"].replace("</body>", f"{shells}{_OPEN}</body>")
    return start.replace("</head>", f"{head}</head>").encode()


def web_manifest(pages: Pages) -> bytes:
    icons = [
        {"src": ICONS[size], "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": "Twenty One",
        "description": pages["en"]["description"],
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": icons,
    }
    return json.dumps(manifest, indent=2).encode()
