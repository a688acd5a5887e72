"""The line that installs an extra, for each place that pip records an installation came from."""

import json

import pytest

from sheetgen.install import install_line

GIT = {"vcs": "git", "commit_id": "0" * 40}


@pytest.mark.parametrize(
    ("origin", "ending"),
    [
        ({"url": "file:///my%20games/kit", "dir_info": {}}, 'binary "/my games/kit[web]"'),
        ({"url": "file:///kit", "dir_info": {"editable": True}}, 'binary -e "/kit[web]"'),
        ({"url": "file:///kit", "vcs_info": GIT}, '"sheetgen[web] @ git+file://localhost/kit"'),
        (
            {"url": "https://example.org/kit.git", "vcs_info": GIT | {"requested_revision": "v1"}},
            '"sheetgen[web] @ git+https://example.org/kit.git@v1"',
        ),
    ],
)
def test_an_extra_comes_from_where_the_kit_came_from(origin, ending, tmp_path, monkeypatch):
    record = tmp_path / "sheetgen-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: sheetgen\nVersion: 1\n")
    (record / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(tmp_path)
    assert " -m pip install --prefer-binary " in install_line("web")
    assert install_line("web").replace("\\", "/").endswith(ending)
