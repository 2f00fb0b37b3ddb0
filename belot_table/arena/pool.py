"""A `Pool` hands out the batches of some work, and collects them in order."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from typing import Generic

from attrs import frozen

from .batches import Outcome


@frozen
class Pool(Generic[Outcome]):
    """A Pool is a place where batches are played: this process, local workers or a cluster."""

    submit: Callable[[int, int], Callable[[], Outcome]]
    """This takes a batch's first item and its size, and returns a function that waits for it."""
    capacity: Callable[[], int]
    """This returns how many batches to keep under way at once."""
    largest_batch: int
    batch_seconds: float = 0.25

    def in_order(self, first: int, end: int) -> Iterator[Outcome]:
        """Play the items from `first` up to `end`, and yield their batches in order.

        Batches are sized to take about `batch_seconds` each. Their size changes no result.
        """
        under_way: deque[tuple[int, Callable[[], Outcome]]] = deque()
        size = 1
        while under_way or first < end:
            while first < end and len(under_way) < self.capacity():
                items = min(size, math.ceil((end - first) / self.capacity()))
                under_way.append((items, self.submit(first, items)))
                first += items
            items, wait = under_way.popleft()
            batch = wait()
            fitting = int(items * self.batch_seconds / max(batch.seconds, 1e-6))
            size = max(1, min(fitting, 4 * size, self.largest_batch))
            yield batch
