import os
import time

import pytest

from sheetgen.errors import CannotWrite
from sheetgen.files.writing import write_files, write_new


def test_when_one_file_fails_none_is_changed(tmp_path):
    (tmp_path / "first").write_bytes(b"old")
    (tmp_path / "not-a-folder").touch()
    with pytest.raises(CannotWrite, match="a file, not a folder"):
        write_files({tmp_path / "first": b"new", tmp_path / "not-a-folder" / "second": b"new"})
    assert (tmp_path / "first").read_bytes() == b"old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["first", "not-a-folder"]


def test_a_file_is_replaced_only_by_force(tmp_path):
    write_new(path := tmp_path / "new" / "game.yaml", b"first")
    with pytest.raises(CannotWrite, match="--force"):
        write_new(path, b"second")
    assert path.read_bytes() == b"first"
    write_new(path, b"second", force=True)
    assert path.read_bytes() == b"second"


def test_the_draft_of_a_killed_run_is_cleared_by_the_next(tmp_path):
    for name in (".sheetgen-killed.part", ".sheetgen-running.part", "download.part"):
        (tmp_path / name).touch()
    for name in (".sheetgen-killed.part", "download.part"):
        os.utime(tmp_path / name, (time.time() - 120,) * 2)
    write_new(tmp_path / "sheets.pdf", b"new")
    left = {path.name for path in tmp_path.iterdir()}
    assert left == {".sheetgen-running.part", "download.part", "sheets.pdf"}


@pytest.mark.posix
def test_a_replaced_file_keeps_its_permissions_and_a_private_one_is_the_users_alone(tmp_path):
    (shared := tmp_path / "shared.csv").write_bytes(b"old")
    shared.chmod(0o640)
    write_files({shared: b"new"})
    write_files({(secret := tmp_path / "data" / "key"): b"key"}, private=True)
    modes = [path.stat().st_mode & 0o777 for path in (shared, secret, secret.parent)]
    assert (shared.read_bytes(), modes) == (b"new", [0o640, 0o600, 0o700])
