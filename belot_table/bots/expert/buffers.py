"""The arrays that `expert` works in, since compiled code allocates nothing."""

import functools

import numpy as np

from ...compiler.records import record
from ...compiler.vectors import Floats
from ...kernel import search
from ...kernel.state import State
from ..sampling import Sample
from . import WEIGHTS
from .features import LAYOUT
from .network import new_net
from .pimc import Workspace


@functools.cache
def shipped_weights() -> Floats:
    return LAYOUT.load(WEIGHTS)


def new_workspace() -> Workspace:
    net, memory = new_net(shipped_weights()), search.new_memory()
    return Workspace(net, memory, record(Sample()), record(State()), np.zeros((2, 32)))
