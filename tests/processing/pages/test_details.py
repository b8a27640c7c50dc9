from processing.models import Video
from tests import factories
from tests.forms import Form


def edit(client, video, changes):
    Form.at(client, f"/library/{video.pk}/edit/", "generator").send(changes | {"save": ""})
    return Video.objects.get(pk=video.pk)


def test_a_bulk_edit_changes_only_what_was_chosen(signed_in, researcher):
    videos = [factories.make_video(researcher, attributes={"behaviour": "Calm"}, generator="kept") for _ in range(3)]
    page = signed_in.post("/library/edit/", {"videos": [video.pk for video in videos[:2]]})
    untouched = {field.name: field.initial or "" for field in page.context["form"]}
    signed_in.post(
        "/library/edit/",
        untouched | {"videos": page.context["videos"], "save": "", "camera_angle": "Vertical", "add_tags": "Night, x"},
    )
    found = signed_in.get("/api/v1/videos/?search=night&camera_angle=Vertical").json()["results"]
    expected = ({"behaviour": "Calm", "camera_angle": "Vertical"}, ["night", "x"], "kept")
    assert [(video["attributes"], video["tags"], video["generator"]) for video in found] == [expected] * 2


def test_choosing_not_given_clears_a_label(signed_in, researcher):
    video = factories.make_video(researcher, labels={"collision": False, "agitation": True})
    assert edit(signed_in, video, {"collision_label": ""}).labels == {"agitation": True}


def test_an_imported_value_outside_table_1_survives_an_edit(signed_in, researcher):
    video = factories.make_video(researcher, attributes={"camera_angle": "top"})
    assert edit(signed_in, video, {"behaviour": "Calm"}).attributes == {"camera_angle": "top", "behaviour": "Calm"}


def test_typed_tags_replace_a_videos_tags(signed_in, researcher):
    video = factories.make_video(researcher)
    video.tags.create(name="day")
    assert [tag.name for tag in edit(signed_in, video, {"tags": "Night; bed 4,"}).tags.all()] == ["bed 4", "night"]
