"""`aura serve`: the web server, the workers and the sweeper, on one machine."""

import argparse
import os
import signal
import socket
import threading

import django
import psutil
from django.conf import settings
from filelock import FileLock, Timeout

from ..supervisor import Child, stop_all


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="aura serve", description="Migrate, then start the site and the workers.")
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: this machine only)")
    parser.add_argument("--port", type=int, default=8000)
    options = parser.parse_args(arguments)
    family = socket.AF_INET6 if ":" in options.host else socket.AF_INET
    try:
        listener = socket.create_server((options.host, options.port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        parser.exit(1, f"Cannot listen on {options.host}:{options.port}: {error}. Try another --port.\n")
    _name_the_site(options.host, listener.getsockname()[1])
    django.setup()
    try:
        with FileLock(settings.DATA_DIR / "serve.lock", timeout=0):
            _serve(listener)
    except Timeout:
        parser.exit(1, f"Another `aura serve` is using {settings.DATA_DIR}.\n")
    return 0


def _name_the_site(host: str, port: int) -> None:
    hosts = [f"[{host}]" if ":" in host else host]
    if host in ("0.0.0.0", "::"):
        addresses = (address for card in psutil.net_if_addrs().values() for address in card)
        own = [address.address for address in addresses if address.family == socket.AF_INET]
        hosts = sorted(own, key=lambda address: address.startswith("127."))
    os.environ["AURA_EXTRA_HOSTS"] = " ".join([*hosts, os.environ.get("AURA_EXTRA_HOSTS", "")])
    os.environ.setdefault("AURA_SITE_URL", f"http://{hosts[0]}:{port}")


def _serve(listener: socket.socket) -> None:
    # These need the settings, which need the address.
    from accounts.first_admin import first_admin_link
    from processing.jobs.broker import reset_embedded_broker
    from processing.jobs.sweeper import sweep_until
    from processing.leftovers import clear_scratch

    from ..migrating import migrate

    migrate()
    reset_embedded_broker()
    clear_scratch(abandoned_seconds=0)  # A crash may have left half an upload of sharp footage.
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())
    web = ["gunicorn", "--config", "python:aura_site.gunicorn_settings", "--bind", f"fd://{listener.fileno()}"]
    children = [
        Child("web server", web, stop_with=signal.SIGTERM, keep_open=[listener.fileno()]),
        # Jobs publish only whole results, so there is nothing to wait for: they start again at the next launch.
        Child("worker", ["aura_site", "worker"], stop_with=signal.SIGKILL),
    ]
    sweeper = threading.Thread(target=sweep_until, args=[stopping], daemon=True)
    try:
        print(f"AURA is at {settings.SITE_URL}/ with its data in {settings.DATA_DIR}. Ctrl-C stops it.", flush=True)
        if link := first_admin_link():
            print(f"Create the first admin at this one-time link:\n\n    {link}\n", flush=True)
        sweeper.start()
        while not stopping.wait(1):
            for child in children:
                child.revive()
    finally:
        stop_all(children)
