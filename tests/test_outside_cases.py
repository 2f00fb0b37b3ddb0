import pytest
from helpers import ROOT

from belot_table import load, replay

CASES = ROOT.parent / "shared" / "cases"


@pytest.mark.skipif(not CASES.is_dir(), reason="no folder of outside cases beside the checkout")
def test_outside_cases():
    assert [failure for case in load(CASES) for failure in replay(case).failures] == []
