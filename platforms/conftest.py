import pytest

from platforms.machines import Windows
from tests.conftest import a_new_user, server  # noqa: F401


@pytest.fixture(scope="session")
def wine():
    return Windows()


@pytest.fixture
def windows(wine):
    wine.forget_games()
    return wine
