import pytest

from tests.conftest import a_new_user, server  # noqa: F401
from tests.platforms.machines import Windows


@pytest.fixture(scope="session")
def wine():
    return Windows()


@pytest.fixture
def windows(wine):
    wine.forget_games()
    return wine
