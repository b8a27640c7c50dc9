import pytest

from processing.vision.room import weights
from processing.vision.room.weights import OWN_NAME, PUBLISHED_NAME, weights_file, why_missing
from tests.model_server import CONTENT


@pytest.mark.parametrize("name", [OWN_NAME, PUBLISHED_NAME])
def test_the_file_is_found_under_either_name(model_folder, name):
    (model_folder / name).write_bytes(CONTENT)
    assert weights_file() == model_folder / name


@pytest.mark.parametrize("content", [b"", CONTENT[:-1], CONTENT[::-1]], ids=["empty", "cut off", "another"])
def test_a_bad_file_is_named_and_not_used(model_folder, content):
    (model_folder / PUBLISHED_NAME).write_bytes(content)
    assert weights_file() is None
    assert why_missing().startswith(f"{model_folder / PUBLISHED_NAME} is unreadable, cut off or another file")


def test_a_bad_file_does_not_hide_a_good_one(model_folder):
    (model_folder / OWN_NAME).write_bytes(CONTENT[::-1])
    (model_folder / PUBLISHED_NAME).write_bytes(CONTENT)
    assert weights_file() == model_folder / PUBLISHED_NAME


def test_a_file_that_is_replaced_is_checked_again(model_folder):
    (model_folder / OWN_NAME).write_bytes(CONTENT)
    assert weights_file()
    (model_folder / "other").write_bytes(CONTENT[::-1])
    (model_folder / "other").replace(model_folder / OWN_NAME)
    assert weights_file() is None


def test_a_later_process_does_not_hash_the_file_again(model_folder, monkeypatch):
    (model_folder / OWN_NAME).write_bytes(CONTENT)
    weights_file()
    weights._has_hash.cache_clear()
    monkeypatch.delattr(weights, "file_hash")
    assert weights_file()


def test_a_model_folder_that_is_a_file_holds_no_weights(model_folder):
    model_folder.rmdir()
    model_folder.touch()
    assert weights_file() is None
