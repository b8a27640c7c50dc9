"""Nurses rating at a human pace while a worker processes video.

python -m benchmarks.nurses [--raters 50] [--seconds 30] [--servers]
"""

import argparse
import itertools
import json
import random
import re
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright

from tests import needs
from tests.browser.driving import CHROMIUM_FLAGS, PHONE, expect_playing
from tests.clips import ffmpeg
from tests.live_site import LiveSite, post_form
from tests.stack import Stack

from .timing import p95

ICU = sorted(needs.SHARED.glob("clips/icu_*.mp4"))
QUESTIONS = ["visual_tone", "background", "behaviour", "plausibility"]
TIME_TO_NEXT_FRAME = """index => new Promise(done => {
    const start = performance.now();
    document.querySelector(`[data-step="${index}"]`).click();
    document.querySelector("video:not([hidden])").requestVideoFrameCallback(() => done(performance.now() - start));
})"""


class Nurse:
    """Like the page, she sends an answer again until it is acknowledged."""

    def __init__(self, site, study, link):
        self.client, self.acknowledged, self.save_seconds, self.errors = site.client(), {}, [], 0
        self.client.get(link)
        post_form(self.client, link)
        page = self.client.get(f"/rate/{study}/clean/").text
        self.steps = json.loads(re.search(r'id="sheet" type="application/json">(.*?)</script>', page)[1])["steps"]
        self.chance = random.Random(link)

    def rate(self, stop):
        for step, question in itertools.cycle(itertools.product(self.steps, QUESTIONS)):
            if stop.wait(self.chance.uniform(1, 5)):
                return
            if question == QUESTIONS[0]:
                self.succeeds("GET", step["video"])
            body = {"step": step["id"], "question": question, "value": self.chance.randint(1, 5)}
            body["given_at"] = datetime.now(UTC).isoformat()
            start = time.perf_counter()
            while not self.succeeds("POST", "/api/v1/ratings/", json=body):
                assert time.perf_counter() - start < 300, "An answer could not be saved for five minutes"
                time.sleep(1)
            self.save_seconds.append(time.perf_counter() - start)
            self.acknowledged[step["id"], question] = body["value"]

    def succeeds(self, method, url, **options):
        try:
            headers = {"X-CSRFToken": self.client.cookies["csrftoken"], "Referer": str(self.client.base_url)}
            self.client.request(method, url, headers=headers, **options).raise_for_status()
            return True
        except httpx.HTTPError:
            self.errors += 1
            return False

    def lost(self):
        sheet = self.client.get(f"/api/v1/ratings/sheet/{self.steps[0]['id']}/").json()
        saved = {(step["id"], key): given["value"] for step in sheet["steps"] for key, given in step["answers"].items()}
        return sum(saved.get(key) != value for key, value in self.acknowledged.items())


def study_with_nurses(site, raters):
    """Returns the study, its nurses, and one more link."""
    study = site.populate(clips=63, raters=raters + 1, answered=False)
    *links, spare = (rater["link"] for rater in site.get(f"studies/{study}/raters/?page_size=1000")["results"])
    return study, [Nurse(site, study, link) for link in links], spare


def next_clip_milliseconds(site, study, link):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=needs.program("chromium"), args=CHROMIUM_FLAGS)
        page = browser.new_page(**PHONE, ignore_https_errors=True)
        page.goto(link)
        with page.expect_navigation():
            page.click("main button")
        page.goto(f"{site.url}/rate/{study}/clean/")
        times = []
        for index in range(1, 8):
            expect_playing(page)
            page.wait_for_timeout(1000)
            times.append(page.evaluate(TIME_TO_NEXT_FRAME, index))
        return statistics.median(times), max(times)


def measure(site, folder, options):
    for clip in ICU:
        site.processed(site.upload(clip))
    study, nurses, spare = study_with_nurses(site, options.raters)
    work = site.upload(ffmpeg("-stream_loop", 150, "-i", ICU[1], "-c", "copy", folder / "work.mp4"))
    stop = threading.Event()
    with ThreadPoolExecutor(len(nurses)) as pool:
        rating = pool.map(lambda nurse: nurse.rate(stop), nurses)
        try:
            time.sleep(options.seconds)
            saves = [seconds for nurse in nurses for seconds in nurse.save_seconds]
            next_clip = next_clip_milliseconds(site, study, spare)
        finally:
            stop.set()
        list(rating)
    assert site.get(f"videos/{work['id']}/")["status"] == "running"
    print(
        f"{len(nurses)} nurses, {len(saves)} saves: median {1000 * statistics.median(saves):.0f} ms, p95"
        f" {1000 * p95(saves):.0f} ms"
    )
    print(f"{sum(nurse.errors for nurse in nurses)} errors, {sum(nurse.lost() for nurse in nurses)} answers lost")
    print("The next clip plays after {:.0f} ms, at worst {:.0f} ms".format(*next_clip))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--raters", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--servers", action="store_true", help="PostgreSQL, Redis and nginx, as in docker-compose.yml")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, (Stack if chosen.servers else LiveSite)(scratch) as live:
        measure(live.create_admin(), Path(scratch), chosen)
