import numpy as np
import pytest

from processing.vision.video.writer import write_rgb
from tests.markup import tight
from tests.processing.videos import upload_and_process
from tests.processing.vision.scene.pictures import bed_centre_in, room
from tests.processing.vision.scene.tiny_model import BOXES, tiny_model


@pytest.fixture
def with_model(client, admin, tmp_path):
    """The client of an admin who has registered a scene model."""
    client.force_login(admin)
    with tiny_model(tmp_path / "model.onnx").open("rb") as file:
        client.post("/tools/scene/", {"do": "register", "file": file, "name": "Tiny"})
    return client


def test_the_page_says_when_no_model_is_registered(client, admin):
    client.force_login(admin)
    assert "No model is registered" in client.get("/tools/scene/").text


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_visit_that_the_model_sees_is_on_the_page_and_in_both_downloads(with_model, tmp_path):
    empty, visited = np.full((2, 400, 640, 3), 90, np.uint8)
    visited[:, 480:] = 200
    write_rgb(tmp_path / "a.mp4", [empty] * 10 + [visited] * 15 + [empty] * 15, size=(640, 400), rate=5)
    video = upload_and_process(with_model, tmp_path / "a.mp4", footage="real")
    downloads = f"/library/runs/{video.latest_run_id}/scene"
    assert "1 visit, 0.1 minutes of care" in tight(with_model.get(f"/library/{video.pk}/"))
    assert with_model.get(f"{downloads}.csv").text.splitlines()[1] == "2.000,5.000,3.000"
    assert with_model.get(f"{downloads}.xml").text.count('label="staff"') == 1


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_cvat_boxes_of_a_large_video_are_in_its_own_pixels(with_model, tmp_path):
    write_rgb(tmp_path / "a.mp4", [room(size=(2560, 1600))] * 2, size=(2560, 1600), rate=5)
    video = upload_and_process(with_model, tmp_path / "a.mp4", footage="blurred")
    exported = with_model.get(f"/library/runs/{video.latest_run_id}/scene.xml")
    assert bed_centre_in(exported.content) == pytest.approx(np.multiply(BOXES["bed"][:2], 80), abs=1)
