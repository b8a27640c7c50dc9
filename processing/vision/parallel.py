"""How many cores there are, and working on several clips at once."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

import cv2

WORTH_A_PROCESS = 4  # clips; starting one takes about as long as a short clip does


def across_cores[Result](work: Callable[..., Result], calls: Sequence[tuple[Any, ...]]) -> Iterator[Result]:
    """`work(*arguments)` for each call, in order."""
    workers = min(usable_cores(), len(calls) // WORTH_A_PROCESS)
    if workers < 2:
        yield from (work(*arguments) for arguments in calls)
        return
    # Neither OpenVINO nor CUDA survives a fork.
    with ProcessPoolExecutor(workers, get_context("spawn"), cv2.setNumThreads, (1,)) as pool:
        yield from pool.map(work, *zip(*calls, strict=True))


def usable_cores() -> int:
    """How many cores this process may run on, which in a container can be fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
