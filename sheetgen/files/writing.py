"""Writing files whole or not at all, and never over something that the user made."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from sheetgen.errors import CannotWrite
from sheetgen.locales import msg

PARTS = ".sheetgen-*.part"  # the name of a file while it is being written
_ABANDONED_AFTER = 60  # seconds; a draft lives only while its bytes are written


def data_folder() -> Path:
    """Where this user's games are kept.

    Not platformdirs: on a Mac that sets XDG_DATA_HOME, it would lead away from the saved games.
    """
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local"
    elif sys.platform == "darwin":
        base = Path.home() / "Library" / "Application Support"
    else:
        base = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
    return Path(base) / "sheetgen"


def check_free(
    path: Path, force: bool = False, is_ours: Callable[[bytes], bool] | None = None
) -> None:
    """Refuse a path that holds anything but an untouched file of ours."""
    with _reporting(path):
        if path.is_dir():
            raise CannotWrite(msg("files.is_folder").at(file=str(path)))
        if force or not path.is_file():
            return
        if is_ours is None:
            raise CannotWrite(msg("files.exists").at(file=str(path)))
        if not is_ours(path.read_bytes()):
            raise CannotWrite(msg("files.not_ours").at(file=str(path)))


def write_files(files: Mapping[Path, bytes], private: bool = False) -> None:
    """Write every file under a temporary name first, and rename them only when all are written.

    A replaced file keeps its permissions. A ``private`` one is readable by this user alone.
    """
    drafts: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            with _reporting(path):
                if path.exists() and not path.is_file():  # a device or a pipe is not replaced
                    path.write_bytes(data)
                    continue
                target = Path(os.path.realpath(path))
                target.parent.mkdir(0o700 if private else 0o777, parents=True, exist_ok=True)
                _clear_drafts(target.parent)
                drafts[target] = target.with_name(PARTS.replace("*", os.urandom(6).hex()))
                with drafts[target].open("xb") as file:
                    with suppress(OSError):  # no file to replace, or a disk without permissions
                        drafts[target].chmod(0o600 if private else target.stat().st_mode & 0o777)
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
        for path, draft in drafts.items():
            with _reporting(path):
                draft.replace(path)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _clear_drafts(folder: Path) -> None:
    """Remove the drafts that a killed run left behind."""
    for draft in folder.glob(PARTS):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                draft.unlink()


def write_new(path: Path, data: bytes, force: bool = False) -> None:
    """Write one file where there is none yet."""
    check_free(path, force)
    write_files({path: data})


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    """Turn the system's errors into messages that name the file."""
    try:
        yield
    except (FileExistsError, NotADirectoryError):
        raise CannotWrite(msg("files.file_in_the_way").at(file=str(path))) from None
    except OSError as error:
        raise CannotWrite(
            msg("files.unwritable", reason=error.strerror).at(file=str(path))
        ) from None
