from contextlib import closing

import pytest

from sheetgen.history.store import Store


@pytest.fixture
def store():
    with closing(Store()) as opened:
        yield opened
