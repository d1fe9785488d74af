import pytest

from rig.client import Client


@pytest.fixture
def host(server):
    return Client(server.link)


@pytest.fixture
def warden(host):
    """The Warden of a chase in its first round, with four PCs."""
    return host.new_table(example="1-foot-chase")
