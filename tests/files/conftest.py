from contextlib import closing
from random import Random

import pytest

from closecall.host.host import Host
from closecall.rules.play.auto import random_dice


@pytest.fixture
def here(tmp_path):
    with closing(Host(tmp_path / "here", random_dice(Random(1)))) as host:
        yield host


@pytest.fixture
def there(tmp_path):
    """Another machine."""
    with closing(Host(tmp_path / "there")) as host:
        yield host
