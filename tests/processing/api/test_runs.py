import json

import pytest

from tests.processing.videos import upload_and_process


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_runs_timeline_agrees_with_its_episodes_and_its_frames(signed_in, reaching_clip):
    url = f"/api/v1/runs/{upload_and_process(signed_in, reaching_clip).latest_run_id}"
    timeline = json.loads(signed_in.get(f"{url}/timeline/").getvalue())
    highest = max(filter(None, timeline["left_hand"] + timeline["right_hand"]))
    assert highest == timeline["collision"]["episodes"][0]["peak"]
    assert len(signed_in.get(f"{url}/frames/").text.splitlines()) == 1 + len(timeline["time"])
