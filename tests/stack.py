"""The set-up of docker-compose.yml without Docker: its commands and its nginx configuration, run natively."""

import getpass
import re
from contextlib import ExitStack
from pathlib import Path

import psutil
import yaml

from aura_site.certificate import self_signed

from . import needs, servers
from .live_site import LiveSite, free_port, is_listening, wait_for
from .servers import Service

ROOT = Path(__file__).parents[1]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
BACKGROUND = ("worker", "worker", "worker-long", "worker-reports", "sweeper")


class Stack(LiveSite):
    """With `bucket`, the files are in S3 and each process has a data folder of its own."""

    def __init__(self, folder, *, bucket=False, background=BACKGROUND, **settings):
        super().__init__(folder, **settings)
        self.has_bucket, self.background, self.running = bucket, background, []

    def __enter__(self):
        with ExitStack() as self.stack:
            self._start()
            self.stack = self.stack.pop_all()
        return self

    def __exit__(self, *error):
        self.stack.close()

    def _start(self):
        self.postgres, self.redis = map(self.stack.enter_context, (servers.postgres(), servers.redis(self.folder)))
        self.port, web_port = free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.environment |= {
            "AURA_BEHIND_PROXY": SERVICES["web"]["environment"]["AURA_BEHIND_PROXY"],
            "AURA_SITE_URL": self.url,
            "AURA_SECRET_KEY": "only for tests " * 4 + "0123456789",
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": self.redis.url,
        }
        if self.has_bucket:
            self.s3 = self.stack.enter_context(servers.s3(self.folder / "s3"))
            self.environment |= self.s3.settings
        self.web = self.start("web", "--bind", f"127.0.0.1:{web_port}", is_ready=lambda: is_listening(web_port))
        self.process = self.web.process
        for name in self.background:
            self.start(name)
        self._start_proxy(web_port)
        wait_for(lambda: self.client().get("/healthz").status_code == 200)

    def start(self, name, *more, under=(), **options):
        is_apart = self.has_bucket and name.startswith("worker")
        own = {"AURA_DATA_DIR": str(self.folder / f"machine{len(self.running)}")} if is_apart else {}
        command = [*under, *self.aura, *SERVICES[name]["command"][1:], *more]
        service = Service(command, log=self.log, env=self.environment | own, cwd=self.folder, **options)
        self.running.append(self.stack.enter_context(service))
        return service

    def _start_proxy(self, web_port):
        certificate, _ = self_signed(self.data, "127.0.0.1")
        values = {
            "AURA_LISTEN": f"127.0.0.1:{self.port}",
            "AURA_WEB": f"127.0.0.1:{web_port}",
            "AURA_MEDIA": self.data / "media",
            "AURA_CERTIFICATE": certificate,
            "AURA_KEY": certificate,
            "AURA_RESOLVER": "127.0.0.1",  # never asked, since every address here is a number
        }
        assert values.keys() <= SERVICES["proxy"]["environment"].keys()
        server = re.sub(
            r"\$\{(AURA_\w+)\}", lambda name: str(values[name[1]]), (ROOT / "deploy/nginx.conf").read_text()
        )
        spool = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        main = f"daemon off; user {getpass.getuser()}; pid nginx.pid; events {{ worker_connections 2048; }}"
        (self.folder / "nginx.conf").write_text(f"{main} http {{ {spool} {server} }}")
        command = [needs.program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        self.stack.enter_context(Service(command, log=self.log, is_ready=lambda: is_listening(self.port)))

    def processes(self, word):
        parents = [psutil.Process(service.process.pid) for service in self.running if service.process.poll() is None]
        everything = [process for parent in parents for process in (parent, *parent.children(recursive=True))]
        return [process for process in everything if process.status() != "zombie" and word in process.cmdline()]
