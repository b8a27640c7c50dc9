"""Each event has a verdict field and a label field."""

import pytest

from processing.models import Run, Video
from processing.vision.alarms.events import EVENTS
from tests import factories

pytestmark = pytest.mark.parametrize("event", EVENTS.values(), ids=EVENTS)


@pytest.fixture
def video(researcher):
    return factories.make_video(researcher)


def verdicts_shown(client, video):
    """By event, as the video and as its run show them."""
    urls = (f"/api/v1/videos/{video.pk}/", f"/api/v1/runs/{video.latest_run_id}/")
    bodies = [client.get(url).json() for url in urls]
    return [{key: body[key] for key in EVENTS} for body in bodies]


def patch(client, video, body):
    return client.patch(f"/api/v1/videos/{video.pk}/", body, "application/json").json()


@pytest.mark.parametrize("verdict", ["alarm", "unobservable"])
def test_a_video_and_its_run_show_the_verdict(signed_in, video, event, verdict):
    verdicts = dict.fromkeys(EVENTS, "quiet") | {event.key: verdict}
    Run.objects.update(verdicts=verdicts)
    assert verdicts_shown(signed_in, video) == [verdicts, verdicts]


def test_an_event_that_the_run_did_not_look_for_is_unobservable(signed_in, video, event):
    others = {key: "quiet" for key in EVENTS if key != event.key}
    Run.objects.update(verdicts=others)
    expected = others | {event.key: "unobservable"}
    assert verdicts_shown(signed_in, video) == [expected, expected]


def test_a_video_without_a_run_has_no_verdict(signed_in, video, event):
    Run.objects.all().delete()
    assert signed_in.get(f"/api/v1/videos/{video.pk}/").json()[event.key] is None


@pytest.mark.parametrize("label", [True, False])
def test_a_label_is_set_for_its_event_alone(signed_in, video, event, label):
    assert patch(signed_in, video, {event.label_name: label})[event.label_name] is label
    assert Video.objects.get().labels == {event.key: label}


def test_null_clears_a_label_and_keeps_the_others(signed_in, video, event):
    Video.objects.update(labels=dict.fromkeys(EVENTS, True))
    assert patch(signed_in, video, {event.label_name: None})[event.label_name] is None
    assert Video.objects.get().labels == {key: True for key in EVENTS if key != event.key}


def test_a_label_stays_when_something_else_changes(signed_in, video, event):
    Video.objects.update(labels={event.key: False})
    shown = patch(signed_in, video, {"generator": "Veo"})
    assert (shown["generator"], shown[event.label_name]) == ("Veo", False)
