"""A disk that fills, and a data folder that goes away, while the server runs."""

import sys

import pytest

from faults import disk

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it limits another process")


@pytest.mark.parametrize("fault", disk.FAULTS)
def test_actions_are_refused_until_the_disk_is_mended(server, fault):
    assert disk.refuse_and_resume(server, disk.FAULTS[fault]) > 0


def test_a_write_that_is_cut_off_leaves_no_trace(server):
    assert disk.run_out_midway(server, seed=1, times=25) > 0
