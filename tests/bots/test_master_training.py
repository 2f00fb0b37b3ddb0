import itertools
import sys

import numpy as np
import pytest
from helpers import played, random_deal

from belot_table import BelotError
from belot_table.bots.expert import network, rollout
from belot_table.bots.master import FOLDER, TABLES, WEIGHTS, bidding
from belot_table.bots.master.workspace import new_workspace
from belot_table.bots.view_state import read_view
from belot_table.kernel.records import records

torch = pytest.importorskip("torch", reason="training needs the `train` extra")
models = pytest.importorskip("belot_table.bots.master.training.models")
trainer = pytest.importorskip("belot_table.bots.master.training.trainer")


@pytest.mark.parametrize("calls", ["", "clubs", "hearts pass", "spades contra"])
def test_pytorch_scores_the_calls_as_the_bot_does(calls):
    workspace, deal = new_workspace(), played(random_deal(1, moves=0).dealt, calls, score=(90, 140))
    net = workspace.inner.net._replace(inputs=network.Inputs())
    turn = read_view(deal.view(deal.turn))
    bidding.describe(net, workspace.chances, turn, rollout.natural_calls(turn))
    network.evaluate(net)
    scores = models.scores(torch.from_numpy(net.weights), records(net.inputs, 1))[0].numpy()
    moves = net.inputs.move_count
    assert scores[:moves] == pytest.approx(net.layers[network.SCORES, :moves], abs=1e-3)


def arrays(folder):
    return dict(np.load(folder / WEIGHTS)) | dict(np.load(folder / TABLES))


def test_a_stopped_run_goes_on_to_the_files_of_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "_DEALS_FOR_CHANCES", 20)
    monkeypatch.setattr(trainer, "_STEPS_A_SAVE", 2)
    whole, stopped, other = folders = [tmp_path / name for name in "abc"]
    for folder in folders:
        folder.mkdir()
    assert list(trainer.Run(whole, 1, 4).train()) == [1, 2, 3, 4]
    assert list(itertools.islice(trainer.Run(stopped, 1, 4).train(), 3)) == [1, 2, 3]
    assert list(trainer.Run(stopped, 1, 4).train()) == [3, 4]
    list(trainer.Run(other, 2, 4).train())
    first, second, third, shipped = map(arrays, (whole, stopped, other, FOLDER))
    assert all(np.array_equal(first[name], second[name]) for name in shipped)
    assert not np.array_equal(first["inherited"], third["inherited"])
    assert all(first[name].shape == array.shape for name, array in shipped.items())
    with pytest.raises(BelotError, match="holds a run with --seed 1 --steps 4"):
        trainer.Run(whole, 1, 5)


@pytest.fixture(autouse=True, scope="module")
def _usual_floats_afterwards():
    """Training makes its whole process take subnormal floats for zero."""
    yield
    if torch := sys.modules.get("torch"):
        torch.set_flush_denormal(False)
