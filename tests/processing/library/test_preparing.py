import io
import random
import zipfile
from collections import Counter

import openpyxl
import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from processing.library import prompts
from processing.library.attributes import TABLE_1
from processing.library.data_set import import_folder_or_zip
from processing.library.prompts import balanced, make_prompts
from processing.library.screening import screen_video
from processing.models import Video
from tests import factories
from tests.clips import noise_clip

ROWS = [
    ["video", "behaviour", "split", "collision_label", "ward"],
    ["lit_réa", "Calm", "test", "1", "Réanimation, 2e étage"],
    ["b.mp4", "Movement", "tuning", "", ""],
]


def as_csv(delimiter=",", rows=ROWS):
    return "\r\n".join(delimiter.join(f'"{cell}"' if "," in cell else cell for cell in row) for row in rows)


def as_xlsx():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes on the video set"])
    sheet = book.create_sheet()
    for row in [["Export"], [], *ROWS]:
        sheet.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()


def preview(client, data):
    return client.post("/library/import/table/", {"file": SimpleUploadedFile("table", data)}, follow=True)


@pytest.mark.parametrize(
    "data",
    [
        as_csv().encode(),
        as_csv(";").encode("utf-8-sig"),
        as_csv(";").encode("cp1252"),
        as_csv("\t").encode("utf-16"),
        ("Clips, January\r\n\r\n" + as_csv().replace("\r\n", "\r\n,,,,\r\n\r\n")).encode(),
        as_csv()
        .replace("video", " Video ID")
        .replace("behaviour", "BEHAVIOR")
        .replace("Calm,test", "calm,TEST")
        .encode(),
        as_csv().replace("é", "e\u0301").encode(),
        as_xlsx(),
    ],
    ids=["clean", "semicolons", "windows", "utf-16", "title and gaps", "case", "decomposed", "xlsx"],
)
def test_a_table_imports_the_same_however_it_was_saved(signed_in, researcher, data):
    for name in ("lit_réa.mp4", "b.mp4"):
        factories.make_video(researcher, name, labels={"collision": False})
    plan = preview(signed_in, data).context["plan"]
    assert not Video.objects.exclude(split="").exists()
    signed_in.post("/library/import/table/", {"plan": plan})
    assert list(Video.objects.order_by("name").values_list("attributes", "split", "labels__collision")) == [
        ({"behaviour": "Movement"}, "tuning", None),
        ({"behaviour": "Calm", "ward": "Réanimation, 2e étage"}, "test", True),
    ]


def test_the_preview_names_each_bad_row(signed_in, researcher):
    for name in ("test_10.mp4", "a.mp4", "b.mp4", "c.mp4", "twin.mp4", "twin.mov"):
        factories.make_video(researcher, name)
    table = "video,behaviour,agitation_label\ntest_1,,\na,Clam,\n\nb,,-1\nc,Calm,0\nc,Calm,1\ntwin,,"
    problems = {row.number: row.problem for row in preview(signed_in, table.encode()).context["rows"] if row.problem}
    causes = {2: "No video", 3: "Clam", 5: "-1", 7: "Row 6", 8: "Several"}
    assert problems.keys() == causes.keys()
    assert all(causes[number] in problem for number, problem in problems.items())
    assert "No header row" in preview(signed_in, b"a,b\n1,2").text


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


def test_screening_has_two_stages_and_gives_the_rejection_rate(signed_in, researcher):
    good, bad, waiting = (factories.make_video(researcher) for _ in range(3))
    for refused in ({"stage": 2, "accept": True}, {"stage": 1, "accept": False}):
        with pytest.raises(ValidationError):
            screen_video(by=researcher, video=good, **refused)
    for video in (good, bad, waiting):
        signed_in.post(f"/library/{video.pk}/screen/", {"stage": 1, "accept": ""})
    signed_in.post(f"/library/{good.pk}/screen/", {"stage": 2, "accept": ""})
    signed_in.post(f"/library/{bad.pk}/screen/", {"stage": 2, "other": "Three arms"})
    page = signed_in.get("/library/composition/").context
    assert (page["total"], page["screening"]["rejection_rate"], page["screening"]["reasons"]) == (
        2,
        0.5,
        [{"stage": 2, "reason": "Three arms", "n": 1}],
    )
    with pytest.raises(ValidationError, match="rejected"):
        factories.make_study(researcher, [bad])


@given(st.integers(0, 99), st.integers(1, 40))
def test_a_batch_of_prompts_is_balanced(seed, count):
    batch = balanced(TABLE_1, [], count, random.Random(seed))
    for attribute, values in TABLE_1.items():
        counts = Counter(prompt[attribute] for prompt in batch)
        assert max(counts.values()) - min(counts[value] for value in values) <= 1


def test_prompts_fill_the_librarys_gaps_and_pass_their_attributes_on(signed_in, researcher, tmp_path):
    for gender, behaviour in [("Male", "Calm"), ("Male", "Movement"), ("Female", "Movement")]:
        factories.make_video(researcher, attributes={"gendered_appearance": gender, "behaviour": behaviour})
    (prompt,) = make_prompts(
        by=researcher, text="One {gendered_appearance}. {behaviour}", slots=prompts.DEFAULT_SLOTS, count=1
    )
    assert prompt.text == "One female. The patient sleeps and does not stir."
    with noise_clip(tmp_path / "a.mp4").open("rb") as file:
        video = signed_in.post("/api/v1/videos/", {"file": file, "prompt": prompt.pk, "footage": "synthetic"}).json()
    assert (video["prompt"], video["attributes"]) == (
        prompt.text,
        {"gendered_appearance": "Female", "behaviour": "Calm"},
    )


@pytest.mark.parametrize("zipped", [False, True])
def test_the_published_data_set_imports_from_its_folder_or_zip(researcher, tmp_path, zipped):
    root = tmp_path / "set"
    for folder in ("tuning", "test", "metadata", "annotations"):
        (root / folder).mkdir(parents=True)
    for seed, name in enumerate(["tuning/tuning_01", "test/test_01", "test/test_010"]):
        noise_clip(root / f"{name}.mp4", seed)
    (root / "metadata/video_metadata.csv").write_text("video_id,Race,camera_angle\ntest_01,x,top\ntest_99,y,\n")
    (root / "annotations/expert_annotations.csv").write_text(
        "video_id,consensus_collision,consensus_agitation\ntest_01,1.0,\ntest_010,0,1\n"
    )
    if zipped:
        with zipfile.ZipFile(tmp_path / "set.zip", "w") as archive:
            for file in root.rglob("*.*"):
                archive.write(file, file.relative_to(tmp_path))
    first, again = (
        import_folder_or_zip(by=researcher, path=tmp_path / ("set.zip" if zipped else "set")) for _ in range(2)
    )
    assert (first.added, again.added, first.problems) == (
        3,
        0,
        ["video_metadata.csv, row 3 (test_99): No video has this name."],
    )
    assert list(
        Video.objects.order_by("name").values_list("split", "labels__collision", "labels__agitation", "attributes")
    ) == [
        ("test", True, None, {"race": "x", "camera_angle": "top"}),
        ("test", False, True, {}),
        ("tuning", None, None, {}),
    ]


def test_composition_counts_no_recording_failed_upload_or_demo_clip(signed_in, researcher):
    factories.make_video(researcher)
    factories.make_video(researcher, is_demo=True)
    factories.make_video(researcher, is_recording=True)
    failed = factories.make_video(researcher)
    failed.latest_run.delete()
    failed.jobs.update(status="failed")
    shown = signed_in.get("/library/composition/").context
    assert (shown["total"], shown["screening"]["waiting"]) == (1, 1)
