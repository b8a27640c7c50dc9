from unicodedata import normalize

import pytest

from processing.models import Run
from processing.vision.alarms.events import EVENTS
from tests import factories
from tests.clips import noise_clip
from tests.processing.videos import upload


def test_search_and_filters_narrow_the_page_together(signed_in, researcher):
    factories.make_video(researcher, "night.mp4", collision="alarm")
    factories.make_video(researcher, "night calm.mp4")
    factories.make_video(researcher, "day.mp4", collision="alarm")
    response = signed_in.get("/library/?search=NIGHT&collision=alarm")
    assert [video.name for video in response.context["page"]] == ["night.mp4"]


def test_a_name_with_markup_stays_text(signed_in, researcher):
    factories.make_video(researcher, "<b>night</b>.mp4")
    page = signed_in.get("/library/?search=night").text
    assert "&lt;b&gt;night" in page
    assert "<b>night" not in page


@pytest.mark.parametrize("uploaded_as", ["NFC", "NFD"])
@pytest.mark.parametrize("searched_as", ["NFC", "NFD"])
def test_a_korean_name_is_found_however_it_is_spelt(client, admin, tmp_path, uploaded_as, searched_as):
    client.force_login(admin)
    upload(client, noise_clip(tmp_path / "a.mp4"), normalize(uploaded_as, "중환자실 3.mp4"))
    search = {"search": normalize(searched_as, "환자")}
    assert [video["name"] for video in client.get("/api/v1/videos/", search).json()["results"]] == ["중환자실 3.mp4"]
    assert "uploaded video" in client.get("/people/audit/", search).text


@pytest.mark.parametrize("event", EVENTS)
@pytest.mark.parametrize(
    ("verdict", "expected"),
    [
        ("alarm", {"alarm"}),
        ("quiet", {"quiet"}),
        ("unobservable", {"unobservable", "not looked for"}),
        ("", {"alarm", "quiet", "unobservable", "not looked for", "no run"}),
    ],
)
def test_videos_are_filtered_by_their_verdict_on_each_event(signed_in, researcher, event, verdict, expected):
    others = {key: "alarm" for key in EVENTS if key != event}
    verdicts = {name: others | {event: name} for name in ("alarm", "quiet", "unobservable")}
    verdicts["not looked for"] = others
    for name, its_verdicts in verdicts.items():
        Run.objects.filter(video=factories.make_video(researcher, name)).update(verdicts=its_verdicts)
    factories.make_video(researcher, "no run").latest_run.delete()
    query = {event: verdict}
    assert {video.name for video in signed_in.get("/library/", query).context["page"]} == expected
    assert {video["name"] for video in signed_in.get("/api/v1/videos/", query).json()["results"]} == expected
