"""The tracks that were rescored last. The profile editor asks for the same one whenever a slider moves."""

from functools import lru_cache

from django.core.files.storage import default_storage

from ..models import Run
from ..vision.pose.track import Track

MOST_KEPT = 2  # in each process. An hour takes up to 3 MB of memory and 60 MB of temporary file.


def recent_track(run: Run) -> Track:
    """The run's landmarks, which the caller must not add to. Raises BadLandmarks if a later version stored them."""
    return _stored_track(str(run.landmarks))


@lru_cache(MOST_KEPT)
def _stored_track(name: str) -> Track:
    """A name is never used for other landmarks, since it holds the token of the attempt that stored them."""
    with default_storage.open(name, "rb") as file:
        return Track.load(file)
