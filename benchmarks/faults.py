"""Breaks a site again and again while 200 clips are uploaded and processed and 50 nurses rate, then counts losses.

python -m benchmarks.faults [--servers] [--faults 100] [--clips 200] [--raters 50]

Everything runs on loopback in a temporary folder. Filling the disk needs root, to mount a small tmpfs for the data.
"""

import argparse
import hashlib
import itertools
import os
import random
import re
import signal
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from io import BytesIO
from pathlib import Path

import av
import httpx
import psutil
from celery import Celery

from tests.clips import draw_clip, ffmpeg
from tests.live_site import LiveSite, wait_for
from tests.stack import Stack

from .nurses import study_with_nurses

FRAMES = 24  # in each short clip
PAUSE_SECONDS = (0.5, 2.5)  # between faults
SHORT_TIMEOUT = {"AURA_JOB_STALE_SECONDS": "8"}


class Faults:
    def __init__(self, site, can_fill_disk):
        self.site, self.chance = site, random.Random(1)
        self.is_stack = isinstance(site, Stack)
        self.kinds = [self.kill_a_worker_process, self.kill_a_whole_worker, self.kill_the_web_server]
        self.kinds += [self.deliver_twice, self.lose_the_queue, *[self.fill_the_disk] * can_fill_disk]
        self.kinds.append(self.restart_postgres if self.is_stack else self.kill_the_whole_site)

    def _pools(self):
        workers = self.site.processes("worker")
        return [worker for worker in workers if worker.parent() in workers]

    def kill_a_worker_process(self):
        self.chance.choice(wait_for(self._pools)).kill()

    def kill_a_whole_worker(self):
        worker = self.chance.choice(wait_for(self._pools)).parent()
        os.killpg(worker.pid, signal.SIGKILL)
        for service in self.site.running if self.is_stack else ():  # as Docker's restart policy would
            if service.process.pid == worker.pid:
                service.restart()

    def kill_the_web_server(self):
        if self.is_stack:
            self.site.web.restart()
        else:
            os.killpg(os.getpgid(wait_for(lambda: self.site.processes("gunicorn"))[0].pid), signal.SIGKILL)
        wait_for(self.is_up)

    def deliver_twice(self):
        if self.is_stack:
            for _ in range(2):
                Celery(broker=self.site.redis.url).send_task("processing.tasks.work", ["clips"], queue="clips")
        else:
            self._tell_embedded_broker("UPDATE kombu_message SET visible = 1")

    def lose_the_queue(self):
        if self.is_stack:
            self.site.redis.restart()
        else:
            self._tell_embedded_broker("DELETE FROM kombu_message")

    def _tell_embedded_broker(self, statement):
        with closing(sqlite3.connect(self.site.data / "broker.sqlite3")) as database, database:
            database.execute(statement)

    def restart_postgres(self):
        self.site.postgres.restart()

    def kill_the_whole_site(self):
        everything = psutil.Process(self.site.process.pid).children(recursive=True)
        self.site.process.kill()
        wait_for(lambda: not any(process.is_running() and process.status() != "zombie" for process in everything))
        self.site.__enter__()

    def fill_the_disk(self):
        filler = self.site.data / "filler"
        with filler.open("wb", buffering=0) as file:
            for size in [2**24] * 100 + [4096] * 5000:
                with suppress(OSError):
                    file.write(bytes(size))
            time.sleep(2)
        filler.unlink()

    def is_up(self):
        with suppress(httpx.HTTPError):
            return self.site.api.get("/healthz").is_success


def patiently(request):
    for _ in range(300):
        with suppress(httpx.HTTPError):
            return request()
        time.sleep(0.5)
    raise TimeoutError("The site did not come back")


def is_whole(content):
    with suppress(av.FFmpegError), av.open(BytesIO(content)) as container:
        return sum(1 for _ in container.decode(video=0)) == FRAMES


def crash_whoever_opens(site, video, stop):
    """What a file that crashes the decoder would do."""
    while not stop.wait(0.2):
        with suppress(psutil.Error):
            for worker in site.processes("worker"):
                if any(video["id"] in file.path for file in worker.open_files()):
                    worker.send_signal(signal.SIGSEGV)


def fetch_overlays(site, uploaded, stop):
    """Returns how many were served whole (True) and how many were not (False)."""
    served, chance = Counter(), random.Random(2)
    while not stop.wait(0.3):
        with suppress(httpx.HTTPError, IndexError):
            if run := site.get(f"videos/{chance.choice(list(uploaded)[-15:])}/")["latest_run"]:
                served[bool(is_whole(site.api.get(f"/api/v1/runs/{run}/overlay/").raise_for_status().content))] += 1
    return served


def run(site, folder, options, can_fill_disk):
    clips = [draw_clip(folder / f"{seed}.mp4", seed, duration=2, size=(480, 270)) for seed in range(options.clips + 1)]
    site.processed(site.upload(clips.pop()))
    _, nurses, _ = study_with_nurses(site, options.raters)
    poison = site.upload(ffmpeg("-stream_loop", 99, "-i", clips[0], "-c", "copy", folder / "poison.mp4"))
    faults, done, uploaded, stop = Faults(site, can_fill_disk), Counter(), {}, threading.Event()

    def upload_in_step_with_the_faults():
        for number, clip in enumerate(clips):
            wait_for(lambda: stop.is_set() or done.total() >= number * options.faults // len(clips), 600)
            uploaded[patiently(lambda: site.upload(clip))["id"]] = hashlib.sha256(clip.read_bytes()).hexdigest()

    with ThreadPoolExecutor(len(nurses) + 3) as pool:
        try:
            tasks = [
                pool.submit(crash_whoever_opens, site, poison, stop),
                *(pool.submit(nurse.rate, stop) for nurse in nurses),
            ]
            uploading, fetching = (
                pool.submit(upload_in_step_with_the_faults),
                pool.submit(fetch_overlays, site, uploaded, stop),
            )
            for fault in itertools.cycle(faults.kinds):
                time.sleep(faults.chance.uniform(*PAUSE_SECONDS))
                with suppress(psutil.Error, ProcessLookupError):  # Its target had just ended; it does not count.
                    fault()
                    done[fault.__name__.replace("_", " ")] += 1
                if done.total() >= options.faults:
                    break
            uploading.result()
            wait_for(
                lambda: (
                    time.sleep(1)
                    or not any(
                        patiently(lambda: site.get(f"videos/?status={status}"))["count"]
                        for status in ("queued", "running")
                    )
                ),
                600,
            )
        finally:
            stop.set()
        for task in tasks:
            task.result()

    runs = {video: site.get(f"runs/?video={video}")["results"] for video in uploaded}
    losses = {
        "answers lost": sum(nurse.lost() for nurse in nurses),
        "uploads lost or changed": sum(
            hashlib.sha256(site.api.get(f"/api/v1/videos/{video}/original/").content).hexdigest() != digest
            for video, digest in uploaded.items()
        ),
        "clips without exactly one run": sum(len(found) != 1 for found in runs.values()),
        "partial files served": (
            fetching.result()[False]
            + sum(
                not is_whole(site.api.get(f"/api/v1/runs/{each['id']}/overlay/").content)
                for found in runs.values()
                for each in found
            )
        ),
        "bad jobs without a reason": int(not (reason := site.get(f"videos/{poison['id']}/")["error"])),
        "links or tokens in the log": len(re.findall(r"/join/\w|aura_[\w-]{40}", site.log.read_text())),
    }
    print(f"{done.total()} faults: {', '.join(f'{count} x {name}' for name, count in done.items())}")
    print(
        f"{sum(len(nurse.save_seconds) for nurse in nurses)} answers and {len(uploaded)} uploads acknowledged;"
        f" {fetching.result().total()} overlays fetched meanwhile"
    )
    print(f"The bad job: {reason}", *(f"{count} {name}" for name, count in losses.items()), sep="\n")
    return int(any(losses.values()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", action="store_true", help="PostgreSQL, Redis and nginx, as in docker-compose.yml")
    for name, default in {"faults": 100, "clips": 200, "raters": 50}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        site = (Stack if options.servers else LiveSite)(folder / "site", **SHORT_TIMEOUT)
        site.data.mkdir()
        can_fill_disk = not subprocess.call(["mount", "-t", "tmpfs", "-o", "size=1g", "tmpfs", site.data])
        if can_fill_disk:
            stack.callback(subprocess.call, ["umount", "--lazy", site.data])
        else:
            print("The disk will not be filled.")
        return run(stack.enter_context(site).create_admin(), folder, options, can_fill_disk)


if __name__ == "__main__":
    sys.exit(main())
