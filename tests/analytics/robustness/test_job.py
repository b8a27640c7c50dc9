"""A robustness analysis from end to end, on drawn clips."""

import pytest

from analytics.results.study import current_report
from processing.jobs.runner import work_through
from processing.library.adding import add_video
from processing.models import Job, Video
from processing.vision.pose.track import Track
from tests import factories
from tests.analytics.downloading import download
from tests.processing.vision.alarms.tracks import SIZE, lying, put_off_bed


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


@pytest.fixture
def exit_study(researcher):
    """It asks about bed exit, and the patient leaves the bed in the first of its three clips."""
    videos = [factories.make_video(researcher, labels={"bed_exit": number == 0}) for number in range(3)]
    for video in videos:
        run, track = video.latest_run, lying()
        put_off_bed(track, 2, 8, 0.8 if video.labels["bed_exit"] else 0)
        run.profile_values, run.landmarks = {"method": "stable"}, f"{video.folder}/landmarks.npz"
        Track(track, SIZE, 8).save(run.landmarks.path)
        run.save()
    return factories.make_study(researcher, videos, optional_events=["bed_exit"])


def analysed(client, study, profile):
    client.post(f"/api/v1/reports/{study.pk}/sweeps/", {"profile": profile}, "application/json")
    work_through(Job.objects.all())
    assert client.get(f"/studies/{study.pk}/report/").status_code == 200
    return current_report(study).results.sweeps[0]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_bed_exit_gets_a_curve_in_a_study_that_asks_about_it(signed_in, exit_study):
    lowest, *_, highest = analysed(signed_in, exit_study, "stable").curves["bed_exit"]
    assert (lowest.recall, highest.recall) == (1, 0)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_switched_off_alarm_is_unobservable_and_has_no_curve(signed_in, researcher, exit_study):
    saved = researcher.profiles.create(name="Off", version=1, values={"method": "stable", "switched_off": ["bed_exit"]})
    analysis = analysed(signed_in, exit_study, str(saved.pk))
    assert (analysis.comparison["bed_exit"].unobservable, list(analysis.curves)) == (3, ["collision", "agitation"])
