import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from processing.models import Video
from tests import factories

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


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("test_1,,", "No video has this name."),
        ("twin,,", "Several videos have this name. Give its id."),
        ("good,Calm,1", "Row 2 is about the same video."),
        ("test_10,Clam,", "Behaviour “Clam” is not one of: Movement, Calm."),
        ("test_10,,-1", "The agitation label “-1” is not 1, 0, yes, no or blank."),
    ],
    ids=["part of a name", "shared name", "repeated video", "unknown value", "negative label"],
)
def test_the_preview_names_a_bad_row_by_its_number_in_the_file(signed_in, researcher, row, problem):
    for name in ("good.mp4", "test_10.mp4", "twin.mp4", "twin.mov"):
        factories.make_video(researcher, name)
    table = f"video,behaviour,agitation_label\ngood,Calm,0\n\n{row}"
    shown = preview(signed_in, table.encode()).context["rows"]
    assert [(row.number, row.problem) for row in shown] == [(4, problem), (2, None)]


def test_a_table_without_a_header_is_refused(signed_in):
    assert "No header row" in preview(signed_in, b"a,b\n1,2").text
