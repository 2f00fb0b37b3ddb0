import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest
from helpers import ROOT

pytestmark = pytest.mark.slow


@pytest.mark.skipif(not find_spec("torch"), reason="the example needs PyTorch")
def test_the_example_trains_an_agent_that_plays_a_match(belot):
    shutil.copy(ROOT / "docs" / "examples" / "train_agent.py", ".")
    subprocess.run([sys.executable, "train_agent.py", "--rounds", "1"], check=True)
    (results,) = belot("match", "train_agent.py:Agent", "random", "--games", 4, "--json").lines
    assert results["faults"] == [0, 0] and results["wins"][0] > results["wins"][1]
