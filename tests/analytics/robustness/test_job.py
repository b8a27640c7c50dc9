"""A robustness analysis from end to end, on drawn clips."""

import pytest

from analytics.results.study import current_report
from processing.jobs.runner import work_through
from processing.library.adding import add_video
from processing.models import Job, Video
from tests import factories
from tests.analytics.downloading import download


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_two_profiles_are_compared_and_varied_on_imported_labels(
    signed_in, researcher, tmp_path, reaching_clip, calm_clip
):
    upload = tmp_path / "upload"
    for number, clip in enumerate([reaching_clip, calm_clip, calm_clip]):
        upload.write_bytes(clip.read_bytes() + bytes(8 * number))  # The padding keeps a copy from being a duplicate.
        video, _ = add_video(by=researcher, path=upload, name=f"{number}.mp4", footage="synthetic")
        Video.objects.filter(pk=video.pk).update(labels={"collision": number == 0, "agitation": False})
    work_through(Job.objects.all())
    study = factories.make_study(researcher, list(Video.objects.all()))
    for body in ({"profile": "stable", "downscale": True}, {"profile": "paper"}):
        assert signed_in.post(f"/api/v1/reports/{study.pk}/sweeps/", body, "application/json").status_code == 202
    work_through(Job.objects.all())

    paper, stable = current_report(study).results.sweeps
    assert len(paper.robustness) == 1 + 4 + 6  # unchanged, other radii, and the folds of two grids
    assert len(stable.robustness) == 1 + 4 + 1 + 3  # unchanged, other radii, downscaled, and the folds of one
    assert stable.comparison["collision"].difference["accuracy"].value == 0
    downscaled = stable.robustness[5]
    assert (downscaled.setting, downscaled.estimates["collision"].f1) == ("Downscaled to 854 pixels wide", 1)
    assert paper.comparison["collision"].this.recall == 1
    lowest, *_, highest = stable.curves["collision"]
    assert (lowest.recall, highest.recall) == (1, 0)
    assert download(signed_in, study, "kind=pdf").startswith(b"%PDF")

    Job.objects.filter(kind="sweep").delete()
    assert current_report(study).results.sweeps == [paper, stable]
