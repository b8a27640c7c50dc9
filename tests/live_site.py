"""A real `aura serve`, with its web server and workers, on a data folder of its own."""

import json
import os
import re
import signal
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path

import httpx
import psutil

ADMIN = {"email": "admin@example.org", "password": "a long test password"}
AURA = [str(Path(sys.executable).with_name("aura"))]


def wait_for(condition, seconds=60, what="the condition"):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Timed out waiting for {what}"
        time.sleep(0.03)
    return found


def with_settings(folder, expression, **variables):
    """What a Python expression gives in a site with these variables."""
    command = [*AURA, "shell", "--verbosity=0", "-c", f"from django.conf import settings; print({expression})"]
    return subprocess.check_output(command, env=site_environment(folder, **variables), text=True).strip()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def site_environment(folder, **settings):
    inherited = {name: value for name, value in os.environ.items() if name not in ("CI", "DJANGO_SETTINGS_MODULE")}
    return inherited | {"AURA_DATA_DIR": str(folder)} | settings


def post_form(client, path, fields=None):
    return client.post(path, data={"csrfmiddlewaretoken": client.cookies["csrftoken"]} | (fields or {}))


class LiveSite:
    def __init__(self, folder, *, under=(), aura=AURA, options=(), **settings):
        self.folder, self.aura, self.under = Path(folder), aura, under
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data = self.folder / "data"
        self.environment = site_environment(self.data, **settings)
        self.log = self.folder / "serve.log"
        self.port, self.options, self._log_start = 0, options, 0

    def __enter__(self):
        with self.log.open("a") as log:
            self._log_start = log.tell()
            command = [*self.under, *self.aura, "serve", "--port", str(self.port), *self.options]
            self.process = subprocess.Popen(
                command, env=self.environment, cwd=self.folder, stdout=log, stderr=log, process_group=0
            )
        self.url, self.port = self._printed(r"AURA is at (https?://\S+:(\d+))/").groups()
        assert self.client().get("/healthz").status_code == 200
        return self

    def __exit__(self, *error):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGINT)  # as Ctrl-C does
        self.process.wait(20)

    def _printed(self, pattern):
        def look():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(pattern, self.log.read_bytes()[self._log_start :].decode())

        return wait_for(look, what=pattern)

    @property
    def first_admin_link(self):
        return self._printed(r"https?://\S+/setup/\S+")[0]

    def client(self):
        options = {"timeout": 120, "trust_env": False, "follow_redirects": True, "verify": self.trust()}
        return httpx.Client(base_url=self.url, headers={"Referer": self.url}, **options)

    def trust(self):
        """Only the site's own certificate, if it has one."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        for certificate in self.data.glob("tls-*.pem"):
            context.load_verify_locations(certificate)
        return context

    def signed_in_client(self):
        client = self.client()
        client.get("/sign-in/")
        post_form(client, "/sign-in/", {"username": ADMIN["email"], "password": ADMIN["password"]})
        return client

    def create_admin(self):
        with self.client() as client:
            client.get(self.first_admin_link)
            passwords = dict.fromkeys(["password1", "password2"], ADMIN["password"])
            post_form(client, self.first_admin_link, {"email": ADMIN["email"], "name": "Admin"} | passwords)
        return self.connect()

    def connect(self):
        self.api = self.client()
        self.api.headers["Authorization"] = f"Token {self.post('token/', **ADMIN)['token']}"
        return self

    def get(self, path):
        return self.api.get(f"/api/v1/{path}").raise_for_status().json()

    def post(self, path, **body):
        response = self.api.post(f"/api/v1/{path}", json=body)
        assert response.is_success, response.text
        return response.json()

    def upload(self, path, **fields):
        with Path(path).open("rb") as file:
            return (
                self.api.post("/api/v1/videos/", files={"file": file}, data={"footage": "synthetic"} | fields)
                .raise_for_status()
                .json()
            )

    def processed(self, video, seconds=120):
        def finished():
            found = self.get(f"videos/{video['id']}/")
            return found if found["status"] in ("done", "failed") else None

        return wait_for(finished, seconds, f"{video['name']} to be processed")

    def open_study(self, videos, raters=1, **settings):
        """Returns the study's id and its raters' links."""
        study = self.post("studies/", name="Night shift", videos=videos, **settings)["id"]
        self.post(f"studies/{study}/open/")
        return study, [self.post(f"studies/{study}/raters/")["link"] for _ in range(raters)]

    def populate(self, **sizes):
        """See `tests.population`. Returns the study's id."""
        command = [sys.executable, "-m", "tests.population", json.dumps(sizes)]
        return subprocess.check_output(command, env=self.environment, cwd=Path(__file__).parents[1], text=True).strip()

    def run(self, *arguments, **options):
        command = [*self.under, *self.aura, *map(str, arguments)]
        defaults = {"check": True, "capture_output": True, "text": True}
        return subprocess.run(command, env=self.environment, cwd=self.folder, **defaults | options)

    def processes(self, word):
        everything = psutil.Process(self.process.pid).children(recursive=True)
        return [child for child in everything if child.status() != "zombie" and word in child.cmdline()]
