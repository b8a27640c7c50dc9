"""The kinds of job, each with its typed arguments and its handler. docs/architecture.md says how to add one."""

from typing import Any, ClassVar, Self

from pydantic import BaseModel

from accounts.models import User

from ..models import Job, Video
from ..vision.video.motion import PADDING_SECONDS


class JobKind(BaseModel, frozen=True):
    """A subclass is a kind of job, and its fields are the arguments.

    A job may wait in the database during an upgrade, so a field that is added later needs a default.
    """

    key: ClassVar[str]  # It is stored as `Job.kind`, so it never changes.
    # The function that does the job, called with the Attempt and the arguments. It is named by its dotted path, so that
    # the web server never imports what only workers need.
    handler: ClassVar[str]

    @classmethod
    def of(cls, job: Job) -> Self:
        """The arguments that a job of this kind was queued with."""
        return cls.model_validate(job.arguments)

    def new_job(self, *, by: User | None, lane: str, video: Video | None = None) -> Job:
        """A job with these arguments, not yet saved or queued. `by` is None for a command.

        Raises ValueError for a kind that is not registered or a lane that does not exist, since no worker could do it.
        """
        if JOB_KINDS.get(self.key) is not type(self):
            raise ValueError(f"{type(self).__name__} is not registered. Call register_job_kind when its app is ready.")
        arguments = self.model_dump(mode="json")
        return Job(kind=self.key, arguments=arguments, lane=Job.Lane(lane), requested_by=by, video=video)


class VideoJob(JobKind, frozen=True):
    """The arguments of either kind of job that processes an upload."""

    name: str  # of the profile
    values: dict[str, Any]  # the profile's
    bed_region: list[float] | None = None
    padding: float = PADDING_SECONDS  # kept around each stretch of movement in a recording
    blur_again: float | None = None  # a strength with which to blur the footage anew


class AnalysisJob(VideoJob, frozen=True):
    """Makes a run of a clip."""

    key = "run"
    handler = "processing.jobs.analysis.make_run"


class CuttingJob(VideoJob, frozen=True):
    """Cuts a long recording into clips."""

    key = "cut"
    handler = "processing.jobs.cutting.cut_recording"


JOB_KINDS: dict[str, type[JobKind]] = {kind.key: kind for kind in (AnalysisJob, CuttingJob)}


def register_job_kind(kind: type[JobKind]) -> None:
    """Adds a kind to JOB_KINDS. The apps above this one call it when they are ready. Refuses a key in use."""
    if JOB_KINDS.setdefault(kind.key, kind) is not kind:
        raise ValueError(f"{JOB_KINDS[kind.key].__name__} already has the key “{kind.key}”.")
