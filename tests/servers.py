"""PostgreSQL, Redis and an S3 server on loopback, each in a folder of its own.

`python -m tests.servers COMMAND...` runs a command with AURA_TEST_DATABASE_URL set to a new PostgreSQL.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from . import needs
from .live_site import free_port, is_listening, wait_for


class Service:
    """A process group that can be killed and started again."""

    def __init__(self, command, *, log, is_ready=lambda: True, stop_with=signal.SIGKILL, **options):
        self.command, self.log, self.options = list(map(str, command)), log, options
        self.is_ready, self.stop_with = is_ready, stop_with

    def __enter__(self):
        with Path(self.log).open("a") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, process_group=0, **self.options)
        try:
            wait_for(lambda: self.process.poll() is not None or self.is_ready(), 90, self.command[0])
            assert self.process.poll() is None, Path(self.log).read_text()[-2000:]
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, self.stop_with)
        self.process.wait(30)

    def restart(self):
        self.__exit__()
        self.__enter__()


@contextmanager
def postgres():
    programs, port = Path(needs.program("initdb")).resolve().parent, free_port()
    user = {"user": "nobody"} if os.geteuid() == 0 else {}  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, **user)
        data = Path(folder, "data")
        initdb = [
            programs / "initdb",
            "-D",
            data,
            "-U",
            "aura",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--locale=C.UTF-8",
            "--no-sync",
        ]
        subprocess.run(initdb, check=True, capture_output=True, cwd=folder, **user)
        command = [programs / "postgres", "-D", data, "-p", port, "-h", "127.0.0.1", "-k", folder, "-N", 200]
        ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
        # SIGQUIT stops it as a crash would, without a checkpoint.
        with Service(
            command,
            log=Path(folder, "log"),
            is_ready=lambda: not subprocess.call(ready),
            stop_with=signal.SIGQUIT,
            cwd=folder,
            **user,
        ) as service:
            service.url = f"postgres://aura@127.0.0.1:{port}/postgres"
            yield service


def redis(folder):
    port = free_port()
    command = [needs.program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
    service = Service(command, log=folder / "redis.log", is_ready=lambda: is_listening(port), cwd=folder)
    service.url = f"redis://127.0.0.1:{port}"
    return service


def s3(folder):
    """Its `settings` point a site at its bucket."""
    folder.mkdir()
    keys = {"accessKey": "test-access", "secretKey": "test-secret"}
    identity = {"name": "aura", "credentials": [keys], "actions": ["Admin", "Read", "Write", "List"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    ports = {
        f"{part}.port{kind}": free_port() for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
    }
    endpoint = f"http://127.0.0.1:{ports['s3.port']}"
    client = boto3.client(
        "s3",
        "us-east-1",
        endpoint_url=endpoint,
        aws_access_key_id=keys["accessKey"],
        aws_secret_access_key=keys["secretKey"],
        config=Config(retries={"max_attempts": 0}),
    )

    def has_bucket():
        with suppress(BotoCoreError, ClientError):
            return client.list_buckets()["Buckets"] or client.create_bucket(Bucket="aura")

    command = [
        needs.program("weed"),
        "server",
        "-s3",
        "-s3.config=s3.json",
        "-dir=.",
        "-ip=127.0.0.1",
        "-ip.bind=127.0.0.1",
    ]
    command += [
        "-master.volumeSizeLimitMB=256",
        "-volume.max=30",
        "-master.telemetry=false",
        "-s3.port.iceberg=0",
        *(f"-{name}={port}" for name, port in ports.items()),
    ]
    service = Service(command, log=folder / "log", is_ready=has_bucket, cwd=folder)
    service.client = client
    service.settings = {
        "AURA_S3_BUCKET": "aura",
        "AURA_S3_ENDPOINT": endpoint,
        "AURA_S3_ACCESS_KEY": keys["accessKey"],
        "AURA_S3_SECRET_KEY": keys["secretKey"],
    }
    return service


if __name__ == "__main__":
    with postgres() as database:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"AURA_TEST_DATABASE_URL": database.url}))
