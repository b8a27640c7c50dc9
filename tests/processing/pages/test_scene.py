import json

import numpy as np
import pytest

from processing.vision.room.weights import OWN_NAME
from processing.vision.scene.cvat import read_cvat
from processing.vision.video.writer import write_rgb
from tests import factories
from tests.markup import tight
from tests.model_server import CONTENT
from tests.processing.videos import add_noise, after_its_jobs, upload_and_process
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


@pytest.fixture
def tracked(transactional_db, researcher, estimators, model_folder, tmp_path):
    """A clip with one visit, which was analysed with the detector's weights and with no scene model."""
    (model_folder / OWN_NAME).write_bytes(CONTENT)
    return after_its_jobs(add_noise(researcher, tmp_path))


def test_the_tracker_counts_visits_without_a_model(signed_in, tracked):
    page = tight(signed_in.get(f"/library/{tracked.pk}/"))
    assert "1 visit, 0.0 minutes of care, by the built-in tracker." in page
    assert "weights were missing" not in page


def test_the_trackers_visits_are_in_the_csv(signed_in, tracked):
    table = signed_in.get(f"/library/runs/{tracked.latest_run_id}/scene.csv").text
    assert table.splitlines()[1:] == ["1.000,2.500,1.500"]


def test_the_trackers_boxes_are_first_labels(signed_in, tracked):
    frames = read_cvat(signed_in.get(f"/library/runs/{tracked.latest_run_id}/scene.xml").content, (96, 64))
    assert [box.label for box in frames[5]] == ["bed", "patient", "staff"]


def test_a_rater_does_not_get_the_boxes(client, researcher, tracked):
    client.force_login(factories.make_rater(factories.make_study(researcher, [tracked])).user)
    assert client.get(f"/api/v1/runs/{tracked.latest_run_id}/scene/").status_code == 403


@pytest.mark.django_db(transaction=True)
def test_the_page_doubts_the_visits_if_the_detector_was_missing(
    signed_in, researcher, estimators, model_folder, tmp_path
):
    page = tight(signed_in.get(f"/library/{after_its_jobs(add_noise(researcher, tmp_path)).pk}/"))
    assert all(words in page for words in ("there may have been more visits", "aura fetch-model"))


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_model_takes_over_and_the_chosen_patient_is_still_shown(with_model, admin, estimators, tmp_path):
    run = after_its_jobs(add_noise(admin, tmp_path)).latest_run
    boxes = json.loads(with_model.get(f"/api/v1/runs/{run.pk}/scene/").getvalue())
    assert (run.result["scene"]["source"], run.result["scene"]["model"]) == ("model", "Tiny")
    assert [box["label"] for box in boxes["tracker"]["samples"][0]["boxes"]] == ["bed", "patient"]
