"""A training run: both courses side by side, and the files that they come to."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from .. import TABLES, WEIGHTS
from ..features import LAYOUT
from .courses import CALLS, CARDS, Course
from .models import belief_of

_STEPS_A_SAVE = 200


def write_files(calls: Course, cards: Course, folder: Path) -> None:
    weights = np.where(cards.weights != cards.start, cards.weights, calls.weights)
    LAYOUT.save(weights, folder / WEIGHTS)
    np.savez_compressed(folder / TABLES, chances=calls.chances, belief=belief_of(calls.opinions))


class Training:
    def __init__(self, folder: Path, seed: int, steps: int) -> None:
        self._folder, self._steps = folder, steps
        self._courses = [Course(plan, folder, seed, steps) for plan in (CALLS, CARDS)]

    @property
    def step(self) -> int:
        return min(course.step for course in self._courses)

    def train(self) -> Iterator[int]:
        """Take the steps that are left, and yield the number of each."""
        calls, cards = self._courses
        with ThreadPoolExecutor(len(self._courses)) as threads:
            for step in range(self.step + 1, self._steps + 1):
                list(threads.map(Course.take_steps, self._courses, (step, step)))
                if step % _STEPS_A_SAVE == 0 or step == self._steps:
                    write_files(calls, cards, self._folder)
                    for course in self._courses:
                        course.save()
                yield step
