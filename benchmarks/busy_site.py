"""How long a nurse's save takes beside slow downloads, and during each bulk action on a large library.

python -m benchmarks.busy_site [--videos 6300] [--https]
"""

import argparse
import itertools
import socket
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from tests.clips import ffmpeg
from tests.live_site import LiveSite, post_form

from .nurses import ICU, study_with_nurses
from .timing import median_seconds, p95

NURSES, SAVE_PAUSE_SECONDS = 3, 0.1
DOWNLOADS, BYTES_A_SECOND = 100, 64_000  # 512 kbit/s
LEAST_SAVES = 40  # A quick action is repeated until so many saves have met it.


class Saves:
    """Nurses who save without a break, each one's start and end noted."""

    def __init__(self, nurses):
        self.spans, self.stop = [], threading.Event()
        self.threads = [threading.Thread(target=self._save, args=[nurse], daemon=True) for nurse in nurses]
        for thread in self.threads:
            thread.start()

    def _save(self, nurse):
        for step in itertools.cycle(nurse.steps):
            if self.stop.wait(nurse.chance.uniform(0, 2 * SAVE_PAUSE_SECONDS)):
                return
            body = {"step": step["id"], "question": "background", "value": nurse.chance.randint(1, 5)}
            start = time.perf_counter()
            nurse.succeeds("POST", "/api/v1/ratings/", json=body)
            self.spans.append((start, time.perf_counter()))

    def report(self, name, action, *, then=None):
        """Prints the times of the saves that overlapped the action. With `then`, which undoes it, it is repeated."""
        times, durations = [], []
        while not durations or (then and len(times) < LEAST_SAVES):
            began = time.perf_counter()
            action()
            ended = time.perf_counter()
            time.sleep(0.5)
            times += [1000 * (end - start) for start, end in self.spans if start < ended and end > began]
            durations.append(ended - began)
            if then:
                then()
        figures = f"{statistics.median(times):.0f} | {p95(times):.0f} | {max(times):.0f}"
        print(f"| {name} | {statistics.median(durations):.1f} | {len(times)} | {figures} |", flush=True)


@contextmanager
def slow_downloads(site, path):
    """Phones that read slowly. Small buffers keep the kernel from taking the whole file off the server's hands."""
    stop, address = threading.Event(), ("127.0.0.1", int(site.port))
    request = f"GET {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: {site.api.headers['Authorization']}\r\n\r\n"

    def fetch(_):
        phone = socket.socket()
        phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
        phone.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
        phone.connect(address)
        if site.url.startswith("https"):
            phone = site.trust().wrap_socket(phone, server_hostname=address[0])
        with phone:
            phone.sendall(request.encode())
            received = 0
            while (piece := phone.recv(16_384)) and not stop.wait(len(piece) / BYTES_A_SECOND):
                received += len(piece)
            return received

    with ThreadPoolExecutor(DOWNLOADS) as pool:
        fetching = pool.map(fetch, range(DOWNLOADS))
        try:
            yield
        finally:
            stop.set()
        assert min(fetching) > 10 * BYTES_A_SECOND, "A download was starved"


def measure(site, folder, videos):
    for clip in ICU:
        site.processed(site.upload(clip))
    large = site.processed(site.upload(ffmpeg("-stream_loop", 7, "-i", ICU[1], "-c", "copy", folder / "large.mp4")))
    study, nurses, _ = study_with_nurses(site, NURSES)
    admin = site.signed_in_client()

    def press(path, **fields):
        return post_form(admin, path, fields).raise_for_status()

    def draft(is_full):
        study = site.post("studies/", name="Large")["id"]
        if is_full:
            press(f"/studies/{study}/clips/?search=copy_", everything=1)
        return study

    added = 0
    for size in (videos // 10, videos):
        site.populate(clips=0, raters=0, spare_videos=size - added, answered=False)
        added, full = size, draft(is_full=True)
        took = median_seconds(lambda: admin.get(f"/studies/{full}/settings/").raise_for_status())
        print(f"Study settings at {size} videos: {1000 * took:.0f} ms", flush=True)
        if size < videos:
            press(f"/studies/{full}/delete/")

    print("| Meanwhile | Its seconds | Saves | Median, ms | p95, ms | Longest, ms |\n|---|---|---|---|---|---|")
    saves = Saves(nurses)
    saves.report("Nothing", lambda: time.sleep(5))
    with slow_downloads(site, f"/api/v1/videos/{large['id']}/clean/"):
        saves.report(f"{DOWNLOADS} slow downloads", lambda: time.sleep(20))
    saves.report("Make 500 prompts", lambda: press("/library/prompts/", count=500), then=lambda: None)
    rows = {f"{row}-{field}": value for row in range(500) for field, value in (("is_wanted", 1), ("name", row))}
    saves.report("Invite 500", lambda: press(f"/studies/{study}/invite/", rows=500, **rows))
    saves.report("Edit details", lambda: press("/library/edit/", everything=1, save=1, add_tags="a", generator="b"))
    ids = [
        video["id"]
        for page in range(1, videos // 1000 + 2)
        for video in site.get(f"videos/?page_size=1000&page={page}")["results"]
    ]
    table = "video,generator,tags\n" + "".join(f"{video},model {at},t{at % 9}\n" for at, video in enumerate(ids))

    def import_table():
        token = {"csrfmiddlewaretoken": admin.cookies["csrftoken"]}
        preview = admin.post("/library/import/table/", data=token, files={"file": ("a.csv", table)}).text
        press("/library/import/table/", plan=preview.split('name="plan" value="')[1].split('"')[0])

    saves.report("Import a table", import_table)
    other = draft(is_full=False)
    saves.report("Add all to a study", lambda: press(f"/studies/{other}/clips/?search=copy_", everything=1))
    first = site.get(f"studies/{other}/clips/")["results"][0]["video"]
    saves.report("Remove its first clip", lambda: press(f"/studies/{other}/clips/", remove=first))
    saves.report("Remove all its clips", lambda: press(f"/studies/{other}/clips/", remove="all"))
    copies = []
    saves.report("Copy a study", lambda: copies.append(site.post(f"studies/{full}/copy/")["id"]))
    saves.report("Delete a draft", lambda: press(f"/studies/{copies[0]}/delete/"))
    redraft = "from evaluation.models import Study; Study.objects.filter(name='Large').update(status='draft')"
    saves.report(
        "Open a study",
        lambda: site.post(f"studies/{full}/open/"),
        then=lambda: site.run("shell", "--no-imports", "-c", redraft),
    )
    press(f"/studies/{full}/delete/")
    saves.report("Reprocess", lambda: press("/library/reprocess/", everything=1, profile="stable"))
    saves.report("Workers on that queue", lambda: time.sleep(10))
    saves.report("Delete", lambda: press("/library/delete/", everything=1, confirmed=1))
    saves.stop.set()
    print(f"{sum(nurse.errors for nurse in nurses)} saves failed; {site.get('videos/')['count']} videos are left")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--videos", type=int, default=6300)
    parser.add_argument("--https", action="store_true", help="as `aura serve` on a network")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, LiveSite(scratch, options=["--https"] * chosen.https) as live:
        measure(live.create_admin(), Path(scratch), chosen.videos)
