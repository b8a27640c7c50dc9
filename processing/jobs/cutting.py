"""The job that cuts a long recording into the clips with movement."""

from django.core.exceptions import ValidationError

from ..library.adding import add_video
from ..models import Video
from ..runs.beds import apply_bed
from ..runs.profiles import NamedProfile
from ..vision.video.motion import as_clips, clip_name, cut, find_motion
from ..vision.video.probe import BadVideo
from .attempt import Attempt, JobFailed
from .kinds import CuttingJob

SEARCH_SHARE = 0.6  # of the job's progress


def cut_recording(attempt: Attempt, arguments: CuttingJob) -> None:
    """Adds each stretch of movement in the job's recording to the library. Raises JobFailed if one is refused.

    Each clip is added as an upload of its own, and so is analysed, blurred and deleted like one.
    """
    recording = Video.objects.get(jobs=attempt.job)
    try:
        _add_clips(attempt, recording, arguments)
    except BadVideo as refusal:
        raise JobFailed(str(refusal)) from refusal
    except ValidationError as refusal:
        raise JobFailed(refusal.message) from refusal
    with attempt.finishing(clips=recording.cut_clips.count()):
        pass  # Each clip was committed as it was added.


def _add_clips(attempt: Attempt, recording: Video, arguments: CuttingJob) -> None:
    def report_search(share: float) -> None:
        attempt.report(SEARCH_SHARE * share)

    def report_cutting(share: float) -> None:
        attempt.report(SEARCH_SHARE + (1 - SEARCH_SHARE) * share)

    offsets_done = set(recording.cut_clips.values_list("offset", flat=True))  # by an attempt that was killed
    path = attempt.local_path(recording.original)
    segments = as_clips(find_motion(path, padding=arguments.padding, on_progress=report_search))
    clip = attempt.scratch / "clip.mp4"  # One path serves all, since each clip is added before the next is cut.
    to_cut = {segment: clip for segment in segments if segment.start not in offsets_done}
    for segment in cut(path, to_cut, on_progress=report_cutting):
        bed = _bed_of(recording)
        added, _ = add_video(
            by=recording.owner,
            path=clip,
            name=clip_name(recording.name, segment.start),
            footage=recording.footage,
            profile=NamedProfile.from_job(attempt.job),
            blur_strength=arguments.blur_again or recording.blur_strength,
            delete_after=recording.delete_after,
            source=recording,
            offset=segment.start,
            bed_region=bed,
        )
        if (newer := _bed_of(recording)) != bed:  # It was drawn while the clip was being stored.
            Video.objects.filter(pk=added.pk).update(bed_region=newer)
            apply_bed(recording.owner, [added], newer)


def _bed_of(recording: Video) -> list[float] | None:
    """The recording's bed as it is now. Someone may draw it on an early clip while later ones are being cut."""
    return Video.objects.filter(pk=recording.pk).values_list("bed_region", flat=True).first()
