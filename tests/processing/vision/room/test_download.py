import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from filelock import FileLock

from processing.vision.room.download import LOCK, PARTIAL, NotFetched, failed_lately, fetch_weights, source_address
from processing.vision.room.weights import OWN_NAME, REVISION, weights_file
from tests.model_server import CONTENT


def fetch(patience=20, on_progress=lambda received: None):
    return fetch_weights(patience=patience, on_progress=on_progress)


def test_the_source_is_the_pinned_revision(monkeypatch):
    monkeypatch.delenv("AURA_MODEL_URL", raising=False)
    assert source_address() == f"https://huggingface.co/facebook/detr-resnet-50/resolve/{REVISION}/model.safetensors"


@pytest.mark.parametrize("manner", ["good", "redirecting"])
def test_the_weights_arrive(hub, manner):
    hub.manner = manner
    assert fetch() == weights_file()
    assert weights_file().read_bytes() == CONTENT


def test_progress_counts_up_to_the_whole_file(hub):
    received = []
    fetch(on_progress=received.append)
    assert (len(received) > 1, received[-1]) == (True, len(CONTENT))


def test_the_request_tells_nothing_about_the_site(hub):
    fetch()
    assert set(hub.requests[0]) == {"Accept-Encoding", "Connection", "Host", "User-Agent"}


def test_several_at_once_download_once(hub):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(fetch, [20] * 4)) == {weights_file()}
    assert len(hub.requests) == 1


def test_a_bad_file_is_replaced(hub, model_folder):
    (model_folder / OWN_NAME).write_bytes(CONTENT[:100])
    assert fetch().read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("manner", "reason"),
    [("refusing", "error 403"), ("cut off", "cut off"), ("wrong", "not the pinned"), ("endless", "not the pinned")],
)
def test_a_bad_answer_leaves_no_file(hub, model_folder, manner, reason):
    hub.manner = manner
    with pytest.raises(NotFetched, match=reason):
        fetch()
    assert not (model_folder / OWN_NAME).exists()
    assert not (model_folder / PARTIAL).exists()


@pytest.mark.parametrize("manner", ["silent", "trickling"])
def test_it_gives_up_on_a_hanging_server(hub, manner):
    hub.manner = manner
    began = time.monotonic()
    with pytest.raises(NotFetched, match="next to nothing arrived"):
        fetch(patience=0.5)
    assert time.monotonic() - began < 5


def test_it_says_when_no_server_answers(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(NotFetched, match="cannot be reached"):
        fetch()


def test_it_does_not_wait_for_a_process_that_gets_nowhere(hub, model_folder):
    with FileLock(model_folder / LOCK), pytest.raises(NotFetched, match="another process"):
        fetch(patience=0.1)


def test_a_folder_that_cannot_be_written_is_refused_before_connecting(hub, model_folder):
    model_folder.rmdir()
    model_folder.touch()
    with pytest.raises(NotFetched, match="cannot be written"):
        fetch()
    assert hub.requests == []


def test_a_success_forgets_an_earlier_failure(hub):
    hub.manner = "refusing"
    with pytest.raises(NotFetched):
        fetch()
    assert failed_lately()
    hub.manner = "good"
    fetch()
    assert not failed_lately()
