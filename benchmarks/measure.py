"""Run a command as a user would, and time it and all its processes' memory."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

# -P keeps a checkout in the current folder from shadowing the installed, compiled package.
HANDAUDIT = [sys.executable, "-P", "-m", "handaudit"]
SAMPLE_EVERY = 0.25


class Measured(NamedTuple):
    seconds: float
    peak_bytes: int
    own_cpu: float  # seconds, in the command's first process
    workers_cpu: float


def measure(command: list[object], out: Path, cores: int = 2) -> Measured:
    """Exit status 1 only says that errors were found; anything worse stops the benchmark."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    peak = 0
    cpu: dict[int, float] = {}
    with out.open("wb") as output:
        began = time.perf_counter()
        child = psutil.Popen(
            list(map(str, command)),
            stdout=output,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        while child.poll() is None:
            peak = max(peak, _sample(child, cpu))
            with suppress(psutil.TimeoutExpired):
                child.wait(SAMPLE_EVERY)
        seconds = time.perf_counter() - began
    if child.returncode not in (0, 1):
        raise subprocess.CalledProcessError(child.returncode, child.args)
    return Measured(seconds, peak, cpu.pop(child.pid, 0), sum(cpu.values()))


def _sample(parent: psutil.Process, cpu: dict[int, float]) -> int:
    """Note each process's CPU time so far, and return their resident size."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for process in [parent, *parent.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
                cpu[process.pid] = sum(process.cpu_times()[:2])
    return total
