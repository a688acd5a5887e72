"""The tests with the lowest versions on the oldest Python, and the highest on the newest."""

import pytest

from run import PARALLEL
from tests.platforms.machines import NEWEST, OLDEST, ROOT, call, python_with


@pytest.mark.parametrize(
    ("version", "resolution"),
    [(OLDEST, "lowest-direct"), (NEWEST, "highest")],
    ids=["lowest", "newest"],
)
def test_the_tests_pass(version, resolution):
    python = python_with(version, resolution)
    assert call(python, "--version").startswith(f"Python {version}.")
    assert " passed" in call(python, "-m", "pytest", "-q", *PARALLEL, "-m", "not browser", cwd=ROOT)
