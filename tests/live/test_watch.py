"""`aura watch`, on files and on cameras that the tests serve."""

import json
import os
import signal
import socket
import ssl
import subprocess
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from aura_site.certificate import self_signed
from processing.vision.alarms.profiles import StableProfile
from processing.vision.live.feed import UNTRUSTED, Feed
from processing.vision.pipeline import Outputs, analyze
from processing.vision.video.picture import Picture
from tests.live_site import AURA, wait_for
from tests.streams import PASSWORD, camera, rtsp_server, running, watching


@contextmanager
def file_server(folder, certificate=None):
    """Serves the folder over HTTP, or with a certificate over HTTPS. Yields the port."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


@pytest.mark.parametrize("over_http", [False, True])
def test_a_recording_gives_the_same_alarm_as_analyze(over_http, reaching_clip):
    with file_server(reaching_clip.parent) as port:
        source = f"http://127.0.0.1:{port}/reaching.mp4" if over_http else reaching_clip
        with watching(source) as watch:
            events = [json.loads(line) for line in watch.stdout]
    (episode,) = analyze(reaching_clip, StableProfile(), Outputs()).summary["collision"]["episodes"]
    assert [f"{event['event']} {event['state']}" for event in events] == [
        "signal ok",
        "collision start",
        "collision end",
        "signal ended",
    ]
    assert (events[1]["time"], events[1]["hand"]) == (pytest.approx(episode["start"], abs=0.3), episode["hand"])


def test_a_slow_reader_loses_frames_and_not_time(reaching_clip):
    times = []
    for message in Feed(str(reaching_clip)):
        if isinstance(message, Picture):
            times.append(message.time)
            time.sleep(0.5)
    assert len(times) < 15
    assert times[-1] > 3.8


def test_a_camera_that_dies_or_stalls_is_reported_and_found_again(tmp_path, reaching_clip):
    with rtsp_server(tmp_path) as address, watching(address) as watch:
        giving_up = threading.Timer(90, watch.kill)
        giving_up.daemon = True
        giving_up.start()

        def wait_until(name, state):
            for line in watch.stdout:
                assert PASSWORD not in line
                event = json.loads(line)
                if event["event"] == name and event["state"] == state:
                    return event
            pytest.fail(f"No {name} {state}")

        assert wait_until("signal", "lost")["reason"]
        with camera(reaching_clip, address):
            first = wait_until("collision", "start")
        wait_until("signal", "lost")
        with camera(reaching_clip, address) as publisher:
            assert wait_until("signal", "ok")["time"] > first["time"]
            publisher.send_signal(signal.SIGSTOP)
            assert wait_until("signal", "lost")["reason"]


@pytest.mark.parametrize(("before", "scheme"), [([], "rtps"), (["bed"], "rtsp")], ids=["scheme", "extra argument"])
def test_a_mistyped_command_does_not_print_the_password(before, scheme):
    with socket.socket() as no_camera:
        no_camera.bind(("127.0.0.1", 0))
        address = f"{scheme}://ward:{PASSWORD}@127.0.0.1:{no_camera.getsockname()[1]}/"
        done = subprocess.run([*AURA, "watch", *before, address], capture_output=True, text=True)
    assert done.returncode and done.stderr
    assert PASSWORD not in done.stdout + done.stderr


def first_event(*options, **variables):
    with running([*AURA, "watch", *options], stdout=subprocess.PIPE, env=os.environ | variables) as watch:
        event = json.loads(watch.stdout.readline())
    return event["state"], event.get("reason")


@pytest.fixture(params=["https", "rtsps"])
def self_signed_camera(request, tmp_path, reaching_clip):
    certificate, _ = self_signed(tmp_path, "localhost")
    if request.param == "rtsps":
        with rtsp_server(tmp_path, certificate) as address, camera(reaching_clip, address):
            wait_for(lambda: first_event(address, "--any-certificate") == ("ok", None))
            yield address, certificate
    else:
        with file_server(reaching_clip.parent, certificate) as port:
            yield f"https://localhost:{port}/reaching.mp4", certificate


def test_a_cameras_certificate_must_be_trusted(self_signed_camera):
    address, certificate = self_signed_camera
    assert first_event(address) == ("lost", UNTRUSTED)
    assert first_event(address, "--ca-file", certificate) == ("ok", None)


def test_the_source_may_come_from_the_environment(reaching_clip):
    assert first_event(AURA_WATCH_SOURCE=str(reaching_clip)) == ("ok", None)
