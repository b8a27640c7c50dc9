import inspect

import pytest
from django.utils.module_loading import import_string

from processing.jobs.kinds import JOB_KINDS, AnalysisJob, CuttingJob
from processing.models import Job
from processing.vision.video.motion import PADDING_SECONDS


def test_the_stored_keys_of_every_app_are_registered():
    assert {"run", "cut", "demo", "sweep"} <= JOB_KINDS.keys()


@pytest.mark.slow
@pytest.mark.parametrize("kind", JOB_KINDS.values(), ids=JOB_KINDS)
def test_a_kinds_handler_imports_and_takes_its_arguments(kind):
    _attempt, arguments = inspect.signature(import_string(kind.handler)).parameters.values()
    assert arguments.annotation is kind


@pytest.mark.parametrize("kind", [AnalysisJob, CuttingJob])
def test_arguments_stored_without_the_later_fields_get_defaults(kind):
    arguments = kind.of(Job(kind=kind.key, arguments={"name": "paper", "values": {"method": "paper"}}))
    assert (arguments.bed_region, arguments.padding, arguments.blur_again) == (None, PADDING_SECONDS, None)


@pytest.mark.django_db
def test_arguments_come_back_from_the_database_as_they_were_queued():
    arguments = CuttingJob(name="paper", values={"method": "paper"}, bed_region=[0, 0, 1, 0.5], padding=2)
    arguments.new_job(by=None, lane=Job.Lane.LONG).save()
    job = Job.objects.get()
    assert JOB_KINDS[job.kind].of(job) == arguments
