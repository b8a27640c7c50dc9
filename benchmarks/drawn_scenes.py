"""Recall and precision of the default profile on drawn scenes, and false alarms over ten calm drawn minutes.

python -m benchmarks.drawn_scenes [--scenes 240] [--first-seed 10000]

Seeds under 1000 were used while the rules were written.
"""

import argparse
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

import pandas as pd

from evaluation.demo.ward.options import STAFF_MODES
from evaluation.demo.ward.scene import make_scene
from processing.vision.alarms.events import EVENTS, PAPER_EVENTS
from processing.vision.alarms.profiles import StableProfile
from processing.vision.parallel import usable_cores
from processing.vision.pipeline import Outputs, analyze
from processing.vision.video.writer import write_rgb

CASES = list(product(["calm", "restless", "reaching", "restless_reaching"], STAFF_MODES))
EARLIEST = 0.7  # seconds before an event; an earlier alarm is about something else


def summary_of(scene):
    with tempfile.TemporaryDirectory() as folder:
        video = Path(folder, "scene.mp4")
        write_rgb(video, scene.frames(), size=scene.size, rate=scene.fps)
        return analyze(video, StableProfile(), Outputs()).summary


def score(seed):
    behaviour, staff = CASES[seed % len(CASES)]
    scene = make_scene(seed, behaviour=behaviour, staff=staff, skin_tone=seed // len(CASES) % 6)
    found = summary_of(scene)
    rows = []
    for alarm, event in EVENTS.items():
        # No drawn patient leaves the bed, so any other alarm than the paper's two is false.
        events = getattr(scene.truth, alarm) if event in PAPER_EVENTS else []
        episodes = found[alarm]["episodes"]
        hit = bool(events and episodes and episodes[0]["start"] >= events[0][0] - EARLIEST)
        counts = {"events": bool(events), "alarms": bool(episodes), "hits": hit}
        rows.append({"alarm": alarm, "staff": staff, "skin tone": scene.skin_tone} | counts)
    return rows


def calm_minutes(seed):
    scene = make_scene(seed, behaviour="calm", staff="interaction", light="changing", duration=600, fps=12.5)
    found = summary_of(scene)
    marked = sum(
        any(mark["start"] < end and start < mark["end"] for mark in found["staff"]) for start, end in scene.truth.staff
    )
    alarms = ", ".join(f"{len(found[alarm]['episodes'])} {alarm} alarms" for alarm in EVENTS)
    return (
        f"Ten calm minutes: {alarms}; {marked} of {len(scene.truth.staff)} visits marked; observed {found['observed']}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", type=int, default=240)
    parser.add_argument("--first-seed", type=int, default=10_000)
    options = parser.parse_args()
    with ProcessPoolExecutor(usable_cores()) as pool:
        calm = pool.submit(calm_minutes, options.first_seed)
        seeds = range(options.first_seed, options.first_seed + options.scenes)
        table = pd.DataFrame(row for rows in pool.map(score, seeds) for row in rows)
    for groups in (["alarm"], ["alarm", "staff"], ["alarm", "skin tone"]):
        sums = table.groupby(groups)[["events", "alarms", "hits"]].sum()
        print(sums.assign(recall=sums.hits / sums.events, precision=sums.hits / sums.alarms).round(3), end="\n\n")
    print(calm.result())


if __name__ == "__main__":
    main()
