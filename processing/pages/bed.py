"""What a video's page says about its bed, and about drawing another."""

from dataclasses import dataclass

from accounts.models import User

from ..models import Run, Video
from ..runs.beds import sharing_bed_with
from ..vision.pose.bed_region import BedRegion
from ..vision.provenance import uses_tracker

FIRST_GUESS = BedRegion(0.25, 0.25, 0.75, 0.75)  # where typing the edges starts


@dataclass(frozen=True)
class BedFacts:
    """The context of `bed_form.html`."""

    state: str  # a sentence on where the shown bed comes from
    edges: list[tuple[str, int]]  # each by its name, as a percentage of the picture
    other_clips: int  # that share it
    is_real: bool  # The footage loses its original, so another bed is tried on the blurred copy.
    is_awaited: bool  # The drawn bed is not in the shown run's boxes, so it is shown by itself.


def bed_facts(user: User, video: Video, run: Run | None) -> BedFacts | None:
    """The facts for a recording or for a clip's run, or None if a bed can change nothing there."""
    if video.footage_deleted_at or (run and not (run.overlay and uses_tracker(run.profile))):
        return None
    region = video.bed_region or FIRST_GUESS
    is_in_latest_run = run is not None and (run != video.latest_run or run.bed_region == video.bed_region)
    return BedFacts(
        state=_state(video, run),
        edges=[(edge.title(), round(100 * share)) for edge, share in zip(BedRegion._fields, region, strict=True)],
        other_clips=sharing_bed_with(video, user).filter(is_recording=False).exclude(pk=video.pk).count(),
        is_real=video.footage == Video.Footage.REAL or bool(video.blur_strength),
        is_awaited=bool(video.bed_region) and not is_in_latest_run,
    )


def _state(video: Video, run: Run | None) -> str:
    if run is None:
        return "All clips share a drawn bed." if video.bed_region else "Each clip's bed is found automatically."
    if run.bed_region != video.bed_region:
        return "The bed has changed since this run."
    if run.bed_region:
        return "The bed is drawn."
    if "tracker" not in run.result:
        return "This run's tracker did not look for the bed."
    # Beside a scene model's summary, the tracker's own findings are only in the file of boxes.
    is_found = "bed" in run.result["scene"].get("found", ["bed"])
    return "The bed was found automatically." if is_found else "No bed was found."
