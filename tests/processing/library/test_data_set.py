import shutil
from pathlib import Path

import pytest

from processing.library.data_set import import_folder_or_zip
from processing.models import Video
from tests.clips import noise_clip


@pytest.fixture(scope="module", params=["folder", "zip"])
def data_set(request, tmp_path_factory):
    """Three videos and both tables, laid out as the published data set is."""
    root = tmp_path_factory.mktemp("published") / "set"
    for folder in ("tuning", "test", "metadata", "annotations"):
        (root / folder).mkdir(parents=True)
    for seed, name in enumerate(["tuning/tuning_01", "test/test_01", "test/test_010"]):
        noise_clip(root / f"{name}.mp4", seed)
    (root / "metadata/video_metadata.csv").write_text("video_id,Race,camera_angle\ntest_01,x,top\ntest_99,y,\n")
    (root / "annotations/expert_annotations.csv").write_text(
        "video_id,consensus_collision,consensus_agitation\ntest_01,1.0,\ntest_010,0,1\n"
    )
    if request.param == "zip":
        return Path(shutil.make_archive(str(root), "zip", root.parent, root.name))
    return root


def details():
    videos = Video.objects.order_by("name")
    return list(videos.values_list("split", "labels__collision", "labels__agitation", "attributes"))


def test_its_videos_get_their_splits_labels_and_attributes(researcher, data_set):
    assert import_folder_or_zip(by=researcher, path=data_set).added == 3
    assert details() == [
        ("test", True, None, {"race": "x", "camera_angle": "top"}),
        ("test", False, True, {}),
        ("tuning", None, None, {}),
    ]


def test_a_row_without_a_video_is_reported(researcher, data_set):
    problems = import_folder_or_zip(by=researcher, path=data_set).problems
    assert problems == ["video_metadata.csv, row 3 (test_99): No video has this name."]


def test_importing_again_changes_nothing(researcher, data_set):
    import_folder_or_zip(by=researcher, path=data_set)
    before = details()
    again = import_folder_or_zip(by=researcher, path=data_set)
    assert (again.added, again.known, details()) == (0, 3, before)
