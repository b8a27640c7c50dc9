import os
import time

import pytest

from aura_site.commands.fetch_model import fetch_on_first_use, main
from processing.vision.room.download import FAILURE, PAUSE_SECONDS
from processing.vision.room.weights import OWN_NAME, weights_file
from tests.model_server import CONTENT


def test_it_prints_where_the_weights_are(hub, capsys):
    assert main([]) == 0
    assert capsys.readouterr().out == f"{weights_file()}\n"


def test_it_fails_with_the_other_way_to_get_them(hub, capsys):
    hub.manner = "refusing"
    with pytest.raises(SystemExit, match="1"):
        main([])
    assert "AURA_MODEL_DIR" in capsys.readouterr().err


def test_it_tries_even_after_a_failure(hub, model_folder):
    (model_folder / FAILURE).touch()
    assert main([]) == 0


def test_first_use_shows_progress_on_standard_error_only(hub, capsys):
    fetch_on_first_use()
    printed = capsys.readouterr()
    assert (printed.out, printed.err.splitlines()[-1]) == ("", "  2 of 2 MB")


def test_later_use_is_silent_and_does_not_connect(hub, model_folder, capsys):
    (model_folder / OWN_NAME).write_bytes(CONTENT)
    fetch_on_first_use()
    assert (hub.requests, capsys.readouterr().err) == ([], "")


def test_a_failure_is_not_repeated_by_the_next_command(hub, capsys):
    hub.manner = "refusing"
    fetch_on_first_use()
    fetch_on_first_use()
    assert (len(hub.requests), capsys.readouterr().err.count("aura fetch-model")) == (1, 2)


def test_an_old_failure_is_tried_again(hub, model_folder):
    (model_folder / FAILURE).touch()
    os.utime(model_folder / FAILURE, (0, time.time() - PAUSE_SECONDS - 1))
    fetch_on_first_use()
    assert weights_file()


def test_downloads_can_be_switched_off(hub, monkeypatch):
    monkeypatch.setenv("AURA_MODEL_DOWNLOAD", "0")
    fetch_on_first_use()
    assert hub.requests == []
