"""The rules and the track alone, on made-up observations: rescoring, the cost of one frame, and memory.

python -m benchmarks.rules
"""

import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np

from processing.vision.alarms.profiles import PaperProfile, StableProfile
from processing.vision.alarms.scores import timeline, write_frames_csv
from processing.vision.methods import rescore, rules_for
from processing.vision.pose.frame_log import FrameLog
from processing.vision.pose.track import OBSERVATION, Track
from tests.processing.vision.alarms.tracks import SIZE, lying, put_hand, put_off_bed

RATE = 25  # frames a second, of which every other is sampled
SHARES_MOVING = {"still": 0, "moving a fifth of the time": 0.2, "never still": 1}


def a_minute(share_moving):
    """While the patient moves, every landmark does, a hand reaches the mouth and she leaves the bed."""
    chance, samples = np.random.default_rng(0), lying(60, RATE / 2)
    put_hand(samples, 0, 10 * share_moving)
    put_off_bed(samples, 20 * share_moving, 30 * share_moving)
    moving = samples[: round(share_moving * len(samples))]
    moving["points"] += chance.normal(0, (0.005, 0.005, 0, 0.3), moving["points"].shape)
    moving["moved"] = True
    frames = samples.repeat(2)
    frames["time"], frames["sampled"][1::2] = np.arange(len(frames)) / RATE, False
    return frames


def long_track(share_moving, hours):
    log, minute = FrameLog(OBSERVATION), a_minute(share_moving)
    for _ in range(60 * hours):
        log.extend(minute)
        minute["time"] += 60
    return Track(log, SIZE, 3600 * hours)


def milliseconds(work, repeats=7):
    """The median processor time, which other programs disturb less than the clock's."""
    took = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        took.append(time.process_time() - start)
    return 1000 * np.median(took)


def redraw(track, profile):
    timeline(rescore(track, profile)[0], profile)


def an_hour(folder):
    for name, share in SHARES_MOVING.items():
        track, path = long_track(share, 1), folder / "landmarks.npz"
        track.save(path)
        load = milliseconds(lambda: Track.load(path), 3)
        stable, paper = (milliseconds(lambda: redraw(track, profile)) for profile in (StableProfile(), PaperProfile()))
        print(f"An hour, {name}: loaded in {load:.0f} ms, redrawn in {stable:.0f} ms (paper: {paper:.0f} ms)")


def one_frame():
    for name, share in SHARES_MOVING.items():
        frames, rules, took = a_minute(share), rules_for(StableProfile(), SIZE), []
        for index in range(len(frames)):
            start = time.perf_counter()
            rules.read(frames[index : index + 1])
            took.append(1e6 * (time.perf_counter() - start))
        print(f"One frame, {name}: {np.median(took[::2]):.0f} µs if sampled, else {np.median(took[1::2]):.1f} µs")


def four_hours(folder):
    tracemalloc.start()
    track = long_track(1, 4)
    readings, _ = rescore(track, StableProfile())
    track.save(folder / "landmarks.npz")
    with (folder / "frames.csv").open("w") as file:
        write_frames_csv(readings, file)
    print(
        f"Four hours, never still: a peak of {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB to keep, score and write"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        an_hour(Path(scratch))
        one_frame()
        four_hours(Path(scratch))
