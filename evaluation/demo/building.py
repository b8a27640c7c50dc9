"""The demo study: clips of a drawn ward that go through the real pipeline."""

from uuid import UUID, uuid4

from django.utils import timezone

from accounts.models import User
from evaluation.demo.ward.scene import Scene, make_scene
from processing.jobs.attempt import Attempt, JobFailed
from processing.jobs.runner import work_until_done
from processing.library.adding import add_video
from processing.models import Video
from processing.vision.video.writer import write_rgb

from ..design.labelling import USUAL_QUORUM
from ..models import Clip, Study
from .request import DemoJob
from .simulation import simulate_raters

NAME = "Demo: drawn ward, simulated raters"
CASES = [  # one for each clip: the patient's behaviour, the staff and the light
    ("reaching", "none", "day"),
    ("calm", "none", "day"),
    ("restless", "none", "dim"),
    ("calm", "interaction", "day"),
    ("restless_reaching", "none", "day"),
    ("reaching", "presence", "dim"),
    ("restless", "presence", "day"),
    ("calm", "none", "changing"),
    ("reaching", "none", "night"),
    ("restless", "none", "day"),
]
DRAWING_SHARE = 0.4  # of the job's progress


def build_demo(attempt: Attempt, arguments: DemoJob) -> None:
    """Draws and processes the clips, then creates an open study of them with simulated raters' answers.

    Raises JobFailed if a clip cannot be processed.
    """
    scenes = [
        make_scene(seed, behaviour=behaviour, staff=staff, light=light, skin_tone=seed % 6, fps=20, size=(854, 480))
        for seed, (behaviour, staff, light) in enumerate(CASES, 1)
    ]
    videos = []
    for number, scene in enumerate(scenes, 1):
        videos.append(_add_drawn(scene, number, attempt))
        attempt.report(DRAWING_SHARE * number / len(scenes))
    _process(videos, attempt)

    study_id = uuid4()
    with attempt.finishing(study=str(study_id)):
        study = _create_open_study(study_id, videos, by=attempt.job.requested_by)
        simulate_raters(study, {video.pk: scene.truth for video, scene in zip(videos, scenes, strict=True)})


def _process(videos: list[Video], attempt: Attempt) -> None:
    """Works on the videos' jobs until all are done, and reloads each video so that it has its run."""
    jobs = [video.latest_job for video in videos if video.latest_job]
    work_until_done(*jobs, on_progress=lambda share: attempt.report(DRAWING_SHARE + (1 - DRAWING_SHARE) * share))
    if errors := [job.error for job in jobs if job.error]:
        raise JobFailed(f"A demo clip failed: {errors[0]}")
    for video in videos:
        video.refresh_from_db()


def _create_open_study(study_id: UUID, videos: list[Video], *, by: User | None) -> Study:
    study = Study.objects.create(
        pk=study_id,
        name=NAME,
        status=Study.Status.OPEN,
        is_demo=True,
        seed=1,
        opened_at=timezone.now(),
        label_source=Study.LabelSource.RATERS,
        quorum=USUAL_QUORUM,
    )
    study.researchers.set([by] if by else [])
    Clip.objects.bulk_create(
        Clip(study=study, run_id=str(video.latest_run_id), number=number) for number, video in enumerate(videos, 1)
    )
    return study


def _add_drawn(scene: Scene, number: int, attempt: Attempt) -> Video:
    """Draws the scene and adds it to the library. Returns its video, which an earlier demo may have added."""
    path = attempt.scratch / "drawn.mp4"
    write_rgb(path, scene.frames(), size=scene.size, rate=scene.fps)
    name = f"drawn_{number:02}_{scene.behaviour}.mp4"
    video, is_new = add_video(
        by=attempt.job.requested_by, path=path, name=name, footage=Video.Footage.SYNTHETIC, is_demo=True
    )
    if is_new:
        behaviour = "Calm" if scene.behaviour == "calm" else "Movement"
        attributes = {"behaviour": behaviour, "camera_angle": "Vertical", "medical_staff": scene.staff.title()}
        Video.objects.filter(pk=video.pk).update(attributes=attributes, generator="AURA's drawn ward")
    return video
