from processing.runs.recent_tracks import recent_track
from processing.vision.pose.track import Track
from tests import factories
from tests.processing.vision.alarms.tracks import SIZE, lying


def run_lasting(seconds, owner, media):
    run = factories.make_video(owner).latest_run
    run.landmarks = f"{run.video.folder}/landmarks.npz"
    Track(lying(seconds), SIZE, seconds).save(media / str(run.landmarks))
    return run


def test_a_track_is_loaded_once(researcher, media):
    run = run_lasting(1, researcher, media)
    assert recent_track(run) is recent_track(run)


def test_each_run_gets_its_own_track(researcher, media):
    assert [recent_track(run_lasting(seconds, researcher, media)).duration for seconds in (1, 2, 3)] == [1, 2, 3]
