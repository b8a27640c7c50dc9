"""The video pipeline through each interface, beside FFmpeg on the same files.

python -m benchmarks.pipeline [batch] [busy] [still] [hour] [long] [watch] [blur] [motion] [day]
"""

import json
import resource
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path

import psutil

from tests.clips import draw_clip, ffmpeg
from tests.live_site import AURA, LiveSite, wait_for
from tests.needs import SHARED
from tests.streams import watching

from .timing import median_seconds, run, seconds

ICU = sorted(SHARED.glob("clips/icu_*.mp4"))
ENCODE = ["-an", "-c:v", "libx264", "-preset", "superfast", "-crf", "22", "-pix_fmt", "yuv420p"]


def decode(video):
    ffmpeg("-i", video, "-an", "-f", "null", "-")


def batch(folder):
    shifts = [f"crop=iw-{2 * n}:ih:0:0,pad=iw+{2 * n}:ih:{2 * n}:0" for n in range(25)]
    single, *clips = [
        ffmpeg("-i", ICU[n % 2], "-an", "-vf", shift, "-preset", "veryfast", folder / f"{n}.mp4")
        for n, shift in enumerate(shifts)
    ]
    floor = seconds(lambda: [ffmpeg("-i", clip, *ENCODE, folder / "plain.mp4") for clip in clips])
    encode = floor - seconds(lambda: [decode(clip) for clip in clips])
    print(f"FFmpeg transcodes 24 clips in {floor:.1f} s, of which {encode:.1f} s is encoding")
    took = {}
    for profile in ("stable", "paper"):
        took[profile] = seconds(lambda: run(*AURA, "analyze", *clips, "--profile", profile, "--out", folder / profile))
        print(f"aura analyze, {profile}: {took[profile]:.1f} s, {took[profile] / floor:.2f} times FFmpeg")
    print(f"One clip from a cold start: {median_seconds(lambda: run(*AURA, 'analyze', single, '--out', folder)):.2f} s")
    with LiveSite(folder / "site") as site:
        site.create_admin()
        time.sleep(5)  # An idle server has finished starting.
        video = site.upload(single)
        print(f"Playable {seconds(lambda: site.processed(video)):.2f} s after its upload")
        url = f"runs/{site.processed(video)['latest_run']}/rescore/"
        print(f"A moved threshold: {1000 * median_seconds(lambda: site.post(url, method='stable', hold=1), 21):.0f} ms")

        def through_the_site():
            for clip in clips:
                site.upload(clip)
            wait_for(lambda: time.sleep(0.2) or site.get("videos/?status=done&page_size=1")["count"] == 25, 300)

        site_took = seconds(through_the_site)
    print(f"Upload and workers: {site_took:.1f} s, against a goal of {1.2 * took['stable'] + encode:.1f} s")


def busy(folder):
    clips = sorted(SHARED.glob("bed_exits/*.mp4"))[3::4]
    floor = seconds(lambda: [ffmpeg("-i", clip, *ENCODE, folder / "plain.mp4") for clip in clips])
    ours = seconds(lambda: run(*AURA, "analyze", *clips, "--out", folder))
    print(f"{len(clips)} small, busy clips: {ours:.1f} s, {ours / floor:.2f} times FFmpeg")


def long(folder):
    """Four hours at 640x360, with a visit every ten minutes. Run it alone, since it reports any child's peak."""
    filters = "scale=640:360,tpad=stop_mode=clone:stop_duration=583"
    visit = SHARED / "bedside/visitor_comes_and_goes.mp4"
    piece = ffmpeg("-i", visit, "-vf", filters, "-preset", "ultrafast", "-crf", 26, folder / "piece.mp4")
    whole = ffmpeg("-stream_loop", 23, "-i", piece, "-c", "copy", folder / "whole.mp4")
    run(*AURA, "analyze", whole, "--no-overlay", "--out", folder)
    print(f"Four hours: a peak of {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6:.0f} MB")


def still(folder):
    short = SHARED / "clips/still_patient.mp4"
    for name, video in (
        ("5 s", short),
        ("5 min", ffmpeg("-stream_loop", 59, "-i", short, "-c", "copy", folder / "a.mp4")),
    ):
        floor = seconds(lambda: decode(video))
        ours = seconds(lambda: run(*AURA, "analyze", video, "--no-overlay", "--out", folder))
        print(f"A still patient for {name}, no overlay: {ours:.1f} s, {ours / floor:.2f} times a plain decode")


def blur(folder):
    short = SHARED / "clips/six_visits.mp4"
    for video, radius in (short, 7), (ffmpeg("-stream_loop", 9, "-i", ICU[0], "-c", "copy", folder / "icu.mp4"), 12):
        floor = median_seconds(lambda: ffmpeg("-i", video, "-vf", f"boxblur={radius}:1", *ENCODE, folder / "a.mp4"))
        ours = median_seconds(lambda: run(*AURA, "blur", video, "--out", folder / "b.mp4", "--strength", 1))
        by_faces = median_seconds(lambda: run(*AURA, "blur", video, "--out", folder / "b.mp4"))
        print(f"aura blur {video.name}: {ours:.1f} s, {ours / floor:.2f} times FFmpeg")
        print(f"The same, choosing the strength: {by_faces / floor:.2f} times")


def motion(folder):
    short = SHARED / "clips/six_visits.mp4"
    for video in short, ffmpeg("-stream_loop", 9, "-i", short, "-an", "-c", "copy", folder / "ten_times.mp4"):
        floor = median_seconds(lambda: decode(video))
        ours = median_seconds(lambda: run(*AURA, "motion", video))
        print(f"aura motion {video.name}: {ours:.2f} s, {ours / floor:.2f} times a plain decode")


def day(folder):
    """24 hours at 320x200 and 5 frames a second, with a visit each hour, sent in pieces as the browser does."""
    options = {"size": (320, 200), "fps": 5}
    quiet = draw_clip(folder / "quiet.mp4", behaviour="empty", duration=60, **options)
    visit = draw_clip(folder / "visit.mp4", behaviour="empty", staff="presence", duration=10, **options)
    (folder / "list.txt").write_text((f"file {visit}\n" + f"file {quiet}\n" * 60) * 24)
    whole = ffmpeg("-f", "concat", "-safe", 0, "-i", folder / "list.txt", "-c", "copy", folder / "day.mp4")
    with LiveSite(folder / "site") as site, whole.open("rb") as file:
        start, size, peak = time.perf_counter(), whole.stat().st_size, 0
        state = site.create_admin().post(
            "uploads/", name="day.mp4", size_bytes=size, fingerprint="1", footage="real", is_recording=True
        )
        while "video" not in state:
            state = site.api.put(
                f"/api/v1/uploads/{state['id']}/?offset={file.tell()}", content=file.read(2**21)
            ).json()
        while site.get(f"videos/{state['video']['id']}/")["status"] in ("queued", "running"):
            peak = max(peak, *(worker.memory_info().rss for worker in site.processes("worker")))
            time.sleep(1)
        clips = site.get(f"videos/?source={state['video']['id']}")["count"]
        print(
            f"A day of {size / 1e6:.0f} MB: {clips} clips of 24 in {time.perf_counter() - start:.0f} s,"
            f" {peak / 1e6:.0f} MB a worker"
        )


def hour(folder):
    minute = draw_clip(folder / "minute.mp4", behaviour="reaching", duration=60, fps=25, size=(640, 360))
    whole = ffmpeg("-stream_loop", 59, "-i", minute, "-c", "copy", folder / "hour.mp4")
    with LiveSite(folder / "site") as site:
        site.create_admin()
        time.sleep(5)
        for path, frames in (minute, 1500), (whole, 90_000):
            video, start, peak = site.upload(path), time.perf_counter(), 0
            while (video := site.get(f"videos/{video['id']}/"))["status"] in ("queued", "running"):
                peak = max(peak, *(worker.memory_info().rss for worker in site.processes("worker")))
                time.sleep(0.25)
            took, url = time.perf_counter() - start, f"runs/{video['latest_run']}"
            timeline = seconds(lambda: site.get(f"{url}/timeline/"))
            rescore = seconds(lambda: site.post(f"{url}/rescore/", method="stable"))
            print(f"{path.name}: {1000 * took / frames:.2f} ms a frame, {peak / 1e6:.0f} MB a worker", end=", ")
            print(f"timeline {1000 * timeline:.0f} ms, moved threshold {1000 * rescore:.0f} ms")


def watch(folder):
    video = ffmpeg("-stream_loop", 3, "-i", ICU[1], "-c", "copy", folder / "camera.mp4")
    with watching(video) as process:
        began = json.loads(process.stdout.readline())
        busy_before, delays = sum(psutil.Process(process.pid).cpu_times()[:2]), []
        for event in map(json.loads, process.stdout):
            elapsed = datetime.fromisoformat(event["clock"]) - datetime.fromisoformat(began["clock"])
            delays.append(elapsed.total_seconds() - event["time"])
            busy = sum(psutil.Process(process.pid).cpu_times()[:2]) - busy_before
    cameras = event["time"] / busy
    print(f"aura watch: events at most {max(delays):.2f} s after their frame; one core holds {cameras:.1f} cameras")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["batch", "busy", "still", "hour", "long", "watch", "blur", "motion", "day"]:
        with tempfile.TemporaryDirectory() as scratch:
            globals()[part](Path(scratch))
