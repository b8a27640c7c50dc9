"""Putting videos into the library, processing them, and looking at what is stored."""

import io

import av
import cv2
import numpy as np
from django.core.files.uploadedfile import SimpleUploadedFile

from processing.jobs.runner import work_through
from processing.library.adding import add_video
from processing.models import Job, Video
from tests import factories
from tests.clips import noise_clip


def upload(client, path, name=None, **fields):
    return client.post(
        "/api/v1/videos/",
        {"file": SimpleUploadedFile(name or path.name, path.read_bytes()), "footage": "synthetic", **fields},
    )


def upload_and_process(client, path, **fields):
    """Returns the video as it is once the workers have nothing left to do."""
    video_id = upload(client, path, **fields).json()["id"]
    work_through(Job.objects.all())
    return Video.objects.get(pk=video_id)


def after_its_jobs(video):
    work_through(Job.objects.all())
    return Video.objects.with_state().get(pk=video.pk)


def add_noise(owner, folder, seed=0, footage="synthetic", **options):
    path = noise_clip(folder / f"noise{seed}.mp4", seed)
    video, _ = add_video(by=owner, path=path, name=path.name, footage=footage, **options)
    return video


def cut_off(clip, folder):
    """A copy of a clip that lacks its end, which passes the upload's check and fails in its job."""
    path = folder / "cut.mp4"
    path.write_bytes(clip.read_bytes()[:-30_000])
    return path


def make_recording(owner, footage="real", clips=2):
    recording = factories.make_video(owner, "day.mp4", footage=footage, is_recording=True)
    Video.objects.filter(pk=recording.pk).update(original="", latest_run=None)
    signed = {"signed_off_by": owner}
    return recording, [factories.make_video(owner, footage=footage, source=recording, **signed) for _ in range(clips)]


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def sharpness(path):
    """Of the middle of a file's first picture, or None if it holds none."""
    try:
        with av.open(io.BytesIO(path.read_bytes())) as container:
            pixels = next(container.decode(video=0)).to_ndarray(format="gray")
    except av.FFmpegError, IndexError, StopIteration:
        return None
    # Smoothed at the scale of the blur, and by percentile, so that an overlay's thin rings do not count.
    middle = cv2.resize(pixels, (320, 180), interpolation=cv2.INTER_AREA)[35:150, 100:220]
    return float(np.percentile(np.abs(cv2.Laplacian(middle, cv2.CV_32F)), 85))


def sharp_files(folder, sharp):
    return [path for path in folder.rglob("*") if path.is_file() and (sharpness(path) or 0) > sharpness(sharp) / 2]
