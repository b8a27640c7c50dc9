import pytest

from processing.vision.scene.boxes import overlap
from processing.vision.scene.labels import BadLabels
from processing.vision.scene.yolo import read_yolo

from .pictures import box

SIZE = (640, 400)
LINE = b"0 0.1 0.1 0.3 0.1 0.3 0.2 0.1 0.2\n"


@pytest.mark.parametrize(
    "names", [{"data.yaml": b"names: {0: patient}"}, {"a.yml": b"names: [patient]"}, {"classes.txt": b"patient\r\n"}]
)
def test_yolo_classes_follow_the_exports_own_order(names):
    ((found,),) = read_yolo(names | {"labels/frame_000004.txt": b"\xef\xbb\xbf" + LINE}, SIZE).values()
    assert found.label == "patient" and overlap(found, box("patient", 128, 60, 128, 40)) > 0.999


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"1.txt": LINE + b"0 0.5 0.5 0.1 0.1"}, "line 2: expected a class and eight"),
        ({"1.txt": b"7" + LINE[1:]}, "class 7"),
        ({"1.txt": LINE.replace(b".", b",")}, "not a usable number"),
        ({"1.txt": b"0 10 10 30 10 30 20 10 20"}, "not pixels"),
        ({"1.txt": b"0" + b" 0.5" * 8}, "no area"),
        ({"ward.txt": LINE}, "frame's number"),
        ({"a_1.txt": LINE, "b_1.txt": LINE}, "also labels frame 1"),
        ({"data.yaml": b"nc: 4"}, "under `names`"),
    ],
)
def test_bad_yolo_is_refused_with_the_cause(files, message):
    with pytest.raises(BadLabels, match=message):
        read_yolo(files, SIZE)


@pytest.mark.parametrize("subset", ["Validation", "Train", "default", "night_2"])
def test_a_yolo_export_may_name_its_subset_anything(subset):
    files = {
        f"{subset}.txt": f"data/images/{subset}/frame_000003.png\r\n".encode(),
        "Test.txt": b"",
        f"labels/{subset}/frame_000003.txt": b"0 0.1 0.1 0.5 0.1 0.5 0.5 0.1 0.5\n",
    }
    assert [(frame, len(boxes)) for frame, boxes in read_yolo(files, (100, 100)).items()] == [(3, 1)]
