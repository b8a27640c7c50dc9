"""A camera on this machine: MediaMTX serves, over RTSP and behind a password, what FFmpeg publishes."""

import json
import subprocess
from contextlib import contextmanager

from . import needs
from .live_site import AURA, free_port, is_listening, wait_for

PASSWORD = "s3cret-camera"


@contextmanager
def running(command, **options):
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def rtsp_server(folder, certificate=None):
    port = free_port()
    user = {"user": "ward", "pass": PASSWORD, "permissions": [{"action": "publish"}, {"action": "read"}]}
    settings = dict.fromkeys(["rtmp", "hls", "webrtc", "srt"], False)
    settings |= {"rtspAddress": f"127.0.0.1:{port}", "rtspTransports": ["tcp"], "logLevel": "error"}
    if certificate:
        settings |= {"rtspEncryption": "strict", "rtspsAddress": f"127.0.0.1:{port}"}
        settings |= dict.fromkeys(["rtspServerKey", "rtspServerCert"], str(certificate))
    (folder / "server.yml").write_text(
        json.dumps(settings | {"authInternalUsers": [user], "paths": {"all_others": {}}})
    )
    with running([needs.program("mediamtx"), "server.yml"], cwd=folder):
        wait_for(lambda: is_listening(port), 10, "MediaMTX")
        yield (
            f"rtsps://ward:{PASSWORD}@localhost:{port}/bed"
            if certificate
            else f"rtsp://ward:{PASSWORD}@127.0.0.1:{port}/bed"
        )


def camera(video, address):
    encode = ["-c:v", "libx264", "-preset", "ultrafast", "-tune", "zerolatency", "-g", "6"]
    command = ["-v", "error", "-nostdin", "-re", "-stream_loop", "-1", "-i", video, *encode]
    return running([needs.program("ffmpeg"), *command, "-f", "rtsp", "-rtsp_transport", "tcp", address])


def watching(source):
    return running([*AURA, "watch", source], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
