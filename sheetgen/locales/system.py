"""The user's language and region: from the environment, or else from Windows or macOS."""

import os
import re
import sys
from pathlib import Path
from typing import Any

_WINDOWS_LANGUAGES = {0x07: "de", 0x09: "en", 0x0A: "es"}  # the low ten bits, for any country


def languages() -> list[str]:
    """Codes such as ``de``, the preferred one first."""
    chosen = _variable("LC_ALL", "LC_MESSAGES", "LANG")
    names = [
        *os.environ.get("LANGUAGE", "").split(":"),
        *([chosen] if chosen else _menu_languages()),
    ]
    return [re.split("[_.@-]", name)[0].lower() for name in names]


def region() -> str:
    """A code such as ``MX``, or nothing."""
    name = _variable("LC_ALL", "LC_PAPER", "LANG") or _regional_locale()
    found = re.search("@rg=(..)", name) or re.search("[_-]([A-Za-z]{2})(?:[.@]|$)", name)
    return found[1].upper() if found else ""


def _variable(*names: str) -> str:
    return next(filter(None, map(os.environ.get, names)), "")


def _menu_languages() -> list[str]:
    """The languages of the system's own menus, which need not be those of its region."""
    if sys.platform == "win32":
        import ctypes

        language = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return [_WINDOWS_LANGUAGES.get(language & 0x3FF, "")]
    return list(_mac_settings().get("AppleLanguages", []))


def _regional_locale() -> str:
    if sys.platform == "win32":
        import ctypes

        name = ctypes.create_unicode_buffer(85)
        ctypes.windll.kernel32.GetUserDefaultLocaleName(name, len(name))
        return name.value
    return str(_mac_settings().get("AppleLocale", ""))


def _mac_settings() -> dict[str, Any]:
    if sys.platform != "darwin":
        return {}
    import plistlib

    try:
        path = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        return dict(plistlib.loads(path.read_bytes()))
    except (OSError, ValueError):
        return {}
