import statistics
import subprocess
import time


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def median_seconds(action, rounds=3):
    return statistics.median(seconds(action) for _ in range(rounds))


def run(*command):
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


def p95(values):
    return statistics.quantiles(values, n=20)[-1]
