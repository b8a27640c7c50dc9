"""What happens to someone who adds a kind of job and leaves a step out."""

import pytest

from processing.jobs.kinds import JOB_KINDS, JobKind, register_job_kind
from processing.jobs.queue import enqueue
from processing.jobs.runner import work_until_done
from processing.models import Job


class IdleJob(JobKind, frozen=True):
    key = "idle"
    handler = f"{__name__}.do_nothing"


class Impostor(IdleJob, frozen=True):
    key = "run"


def do_nothing(attempt, arguments):
    return


@pytest.fixture
def registered(monkeypatch):
    monkeypatch.setitem(JOB_KINDS, IdleJob.key, IdleJob)


def test_a_job_whose_handler_just_returns_is_done(db, registered):
    job = enqueue(IdleJob(), by=None, lane=Job.Lane.CLIPS)
    work_until_done(job)
    assert (job.status, job.attempts) == ("done", 1)


def test_a_kind_that_is_not_registered_cannot_be_queued():
    with pytest.raises(ValueError, match="IdleJob is not registered"):
        enqueue(IdleJob(), by=None, lane=Job.Lane.CLIPS)


def test_a_lane_that_does_not_exist_is_refused(registered):
    with pytest.raises(ValueError, match="'default' is not a valid"):
        enqueue(IdleJob(), by=None, lane="default")


def test_a_kind_cannot_take_anothers_key():
    with pytest.raises(ValueError, match="AnalysisJob already has the key"):
        register_job_kind(Impostor)
