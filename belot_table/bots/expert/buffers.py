"""The arrays that `expert` works in, since compiled code allocates nothing."""

import functools

import numpy as np

from ...kernel import search
from ...kernel.records import record
from ...kernel.state import State
from ...kernel.vectors import Floats, aligned
from ..sampling import Sample
from . import WEIGHTS
from .features import LAYOUT
from .network import LAYERS, WIDTH, Inputs, Net
from .pimc import Workspace


def new_net(weights: Floats) -> Net:
    return Net(weights, aligned(LAYERS, WIDTH), record(Inputs()))


@functools.cache
def shipped_weights() -> Floats:
    return LAYOUT.load(WEIGHTS)


def new_workspace() -> Workspace:
    net, memory = new_net(shipped_weights()), search.new_memory()
    return Workspace(net, memory, record(Sample()), record(State()), np.zeros((2, 32)))
