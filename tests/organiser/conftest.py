from functools import partial

import pytest

from support.organising import Office


@pytest.fixture
def office(tmp_path, run):
    return partial(Office, tmp_path, run)
