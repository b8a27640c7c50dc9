import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from evaluation.design import studies
from processing.jobs import cutting
from processing.jobs.queue import claim
from processing.jobs.runner import run_claimed
from processing.library.adding import add_video
from processing.models import Job, Run, Video
from processing.runs.beds import set_bed_region
from processing.vision.video.motion import Segment
from processing.vision.video.writer import write_rgb
from tests import factories
from tests.markup import tight
from tests.processing.videos import add_noise, after_its_jobs
from tests.processing.vision.scene.pictures import room

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("estimators")]
BED = [0.1, 0.2, 0.6, 0.9]
REAL = {"footage": "real", "blur_strength": 1}


@pytest.fixture
def recording(researcher, tmp_path, monkeypatch):
    """A recording with two stretches of movement, which waits to be cut."""
    monkeypatch.setattr(cutting, "find_motion", lambda *given, **options: [Segment(0, 1), Segment(2, 3)])
    return add_noise(researcher, tmp_path, is_recording=True)


@pytest.fixture
def clips(recording):
    return list(after_its_jobs(recording).cut_clips.order_by("offset"))


@pytest.fixture
def real_video(researcher, tmp_path):
    return after_its_jobs(add_noise(researcher, tmp_path, **REAL))


def draw(video, region=BED, **options):
    set_bed_region(by=video.owner, video=video, region=region, **options)
    return after_its_jobs(video)


def beds_in_latest_runs(recording):
    return list(recording.cut_clips.order_by("offset").values_list("latest_run__bed_region", flat=True))


def test_a_bed_on_one_clip_applies_to_the_others(recording, clips):
    draw(clips[0])
    assert beds_in_latest_runs(recording) == [BED, BED]


def test_a_bed_on_the_recording_applies_to_its_clips(recording, clips):
    draw(recording)
    assert beds_in_latest_runs(recording) == [BED, BED]


def test_clips_that_are_cut_later_get_the_bed(recording, estimators):
    draw(recording)
    assert (beds_in_latest_runs(recording), len(estimators)) == ([BED, BED], 2)


def test_a_clip_that_is_being_stored_gets_a_bed_that_is_drawn_meanwhile(recording, monkeypatch):
    def add_after_drawing(**options):
        set_bed_region(by=recording.owner, video=recording, region=BED)
        return add_video(**options)

    monkeypatch.setattr(cutting, "as_clips", lambda segments: segments[:1])
    monkeypatch.setattr(cutting, "add_video", add_after_drawing)
    assert beds_in_latest_runs(after_its_jobs(recording)) == [BED]


def test_all_clips_go_back_to_automatic_together(recording, clips):
    draw(clips[0])
    draw(clips[1], None)
    assert beds_in_latest_runs(recording) == [None, None]


def test_another_upload_keeps_its_own_bed(researcher, tmp_path):
    one, other = (after_its_jobs(add_noise(researcher, tmp_path, seed)) for seed in (1, 2))
    draw(one)
    assert after_its_jobs(other).latest_run == other.latest_run


def test_a_study_keeps_its_run(researcher, clips):
    study = factories.make_study(researcher, [clips[1]])
    draw(clips[0])
    assert (study.clips.get().run_id, study.clips.get().run.bed_region) == (clips[1].latest_run_id, None)


def test_a_teammate_changes_only_the_clips_that_she_sees(researcher, recording, clips):
    teammate, study = factories.make_user(), factories.make_study(researcher, [clips[0]])
    studies.set_teammate(by=researcher, study=study, email=teammate.email, is_member=True)
    set_bed_region(by=teammate, video=clips[0], region=BED)
    assert (beds_in_latest_runs(after_its_jobs(recording)), after_its_jobs(recording).bed_region) == ([BED, None], None)


def test_a_clip_whose_footage_is_deleted_stops_no_other(recording, clips):
    Video.objects.filter(pk=clips[1].pk).update(original="", footage_deleted_at=timezone.now())
    draw(clips[0])
    assert beds_in_latest_runs(recording) == [BED, None]


def test_a_bed_on_deleted_footage_is_refused(real_video):
    real_video.footage_deleted_at = timezone.now()
    with pytest.raises(ValidationError, match="retention date"):
        draw(real_video)


def test_a_bed_that_is_too_small_is_refused(real_video):
    with pytest.raises(ValidationError, match="at least 5%"):
        draw(real_video, [0.5, 0.5, 0.51, 0.9])


def test_a_running_job_starts_over_with_the_bed_on_the_sharp_original(researcher, tmp_path):
    video = add_noise(researcher, tmp_path, **REAL)
    running = claim(Job.objects.all())
    set_bed_region(by=researcher, video=video, region=BED)
    run_claimed(running)
    run = after_its_jobs(video).runs.get()
    assert (run.bed_region, "from_blurred_copy" in run.result) == (BED, False)


def test_the_blurred_copy_is_not_used_unasked(real_video):
    with pytest.raises(ValidationError, match="needs the sharp original"):
        draw(real_video)
    assert after_its_jobs(real_video).bed_region is None


def test_a_run_on_the_blurred_copy_says_so(signed_in, real_video):
    body = {"bed_region": BED, "use_blurred_copy": True}
    signed_in.post(f"/api/v1/videos/{real_video.pk}/bed/", body, "application/json")
    assert after_its_jobs(real_video).latest_run.bed_region == BED
    assert "This run was made on the blurred copy" in tight(signed_in.get(f"/library/{real_video.pk}/"))


@pytest.mark.slow
def test_a_smaller_blurred_copy_does_not_change_the_videos_size(researcher, tmp_path):
    write_rgb(tmp_path / "a.mp4", [room(size=(2560, 1600))] * 2, size=(2560, 1600), rate=5)
    video, _ = add_video(by=researcher, path=tmp_path / "a.mp4", name="a.mp4", **REAL)
    assert draw(after_its_jobs(video), use_blurred_copy=True).width == 2560


def test_automatic_brings_back_the_sharp_landmarks(real_video):
    again = draw(draw(real_video, use_blurred_copy=True), None)
    assert again.latest_run.result == real_video.latest_run.result


def test_uploading_again_tries_the_bed_on_the_sharp_original(researcher, real_video, tmp_path):
    draw(real_video, use_blurred_copy=True)
    run = after_its_jobs(add_noise(researcher, tmp_path, **REAL)).latest_run
    assert (run.bed_region, "from_blurred_copy" in run.result) == (BED, False)


def test_the_page_says_how_many_clips_share_the_bed(signed_in, clips):
    assert "this clip and the 1 other from its recording" in tight(signed_in.get(f"/library/{clips[0].pk}/"))


def test_a_recordings_bed_is_drawn_on_its_first_clip(signed_in, recording, clips):
    page = signed_in.get(f"/library/{recording.pk}/").text
    assert all(f"/api/v1/videos/{path}/" in page for path in (f"{clips[0].pk}/clean", f"{recording.pk}/bed"))


def test_a_paper_run_offers_no_bed(signed_in, researcher):
    assert "Draw the bed" not in signed_in.get(f"/library/{factories.make_video(researcher).pk}/").text


def test_an_old_run_without_boxes_opens_and_offers_a_bed(signed_in, researcher):
    video = factories.make_video(researcher)
    Run.objects.update(profile_values={"method": "stable"})
    page = signed_in.get(f"/library/{video.pk}/").text
    assert ("Draw the bed" in page, "Bed and people" in page) == (True, False)
