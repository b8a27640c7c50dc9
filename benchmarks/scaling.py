"""One single-core worker against two, on PostgreSQL, Redis and S3: python -m benchmarks.scaling"""

import os
import tempfile
import time
from datetime import datetime
from pathlib import Path

from tests.clips import ffmpeg
from tests.live_site import wait_for
from tests.stack import Stack

from .nurses import ICU

CLIPS = 20


def batch_seconds(site, clips):
    """From the end of the uploads to the last run, by the server's own timestamps."""
    workers = site.processes("worker")
    before = site.get("runs/")["count"]
    for worker in workers:
        worker.suspend()
    for clip in clips:
        site.upload(clip)
    start = time.time()
    for worker in workers:
        worker.resume()
    wait_for(lambda: time.sleep(2) or site.get("runs/?page_size=1")["count"] == before + len(clips), 600)
    return datetime.fromisoformat(site.get("runs/")["results"][0]["created_at"]).timestamp() - start


def main():
    with tempfile.TemporaryDirectory() as scratch, Stack(scratch, bucket=True, background=["sweeper"]) as site:
        site.create_admin()
        took = []
        for core in sorted(os.sched_getaffinity(0))[:2]:
            site.start("worker", under=["taskset", "--cpu-list", core])
            # The same pictures in both rounds, in files that differ so that none is a duplicate.
            clips = [
                ffmpeg(
                    "-i", ICU[n % 2], "-c", "copy", "-metadata", f"title={core}-{n}", Path(scratch, f"{core}-{n}.mp4")
                )
                for n in range(CLIPS)
            ]
            time.sleep(6)  # Its networks load.
            took.append(batch_seconds(site, clips))
        print(f"{CLIPS} clips: one worker {took[0]:.1f} s, two {took[1]:.1f} s, {took[0] / took[1]:.2f} times as fast")


if __name__ == "__main__":
    main()
