"""`aura serve`: the web server, the workers and housekeeping, on one machine."""

import argparse
import os
import signal
import socket
import threading
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import django
import psutil
from django.conf import settings
from django.db import Error, close_old_connections
from filelock import FileLock, Timeout

from ..certificate import self_signed
from ..data_folder import data_folder
from ..environment import Environment, read_environment
from ..supervisor import GUNICORN, Child, stop_all
from .fetch_model import fetch_on_first_use


def main(arguments: list[str]) -> int:
    """Runs the site until it is told to stop. Exits with 1 if the port or the data folder is in use."""
    parser = _parser()
    options = parser.parse_args(arguments)
    environment = read_environment()
    if environment.aura_tls_certificate and options.http:
        parser.error("--http cannot go with AURA_TLS_CERTIFICATE")
    if options.http and environment.aura_site_url.startswith("https") and environment.aura_behind_proxy == "0":
        parser.error("--http cannot go with an https address in AURA_SITE_URL")
    family = socket.AF_INET6 if ":" in options.host else socket.AF_INET
    try:
        listener = socket.create_server((options.host, options.port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        parser.exit(1, f"Cannot listen on {options.host}:{options.port}: {error}. Try another --port.\n")
    _choose_address(listener, options, environment)
    django.setup()
    try:
        with FileLock(settings.DATA_DIR / "serve.lock", timeout=0):
            _serve(listener)
    except Timeout:
        parser.exit(1, f"Another `aura serve` is using {settings.DATA_DIR}.\n")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="aura serve", description="Migrate, then start the site and the workers.")
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: this machine only)")
    parser.add_argument("--port", type=int, default=8000)
    scheme = parser.add_mutually_exclusive_group()
    scheme.add_argument("--https", action="store_true", help="also on this machine; it is the default on a network")
    scheme.add_argument("--http", action="store_true", help="unencrypted, even on a network")
    return parser


def _choose_address(listener: socket.socket, options: argparse.Namespace, environment: Environment) -> None:
    """Chooses HTTP or HTTPS, and puts the address and any certificate where the settings and the children read them."""
    address, port = listener.getsockname()[:2]
    is_on_a_network = not ip_address(address).is_loopback
    wants_http = (
        options.http
        or environment.aura_behind_proxy == "1"
        or os.environ.get("AURA_SITE_URL", "").startswith("http://")
    )
    https = options.https or bool(environment.aura_tls_certificate) or (is_on_a_network and not wants_http)
    _name_the_site(options.host, port, https=https)
    if https and not environment.aura_tls_certificate:
        _sign_a_certificate()
    elif is_on_a_network and os.environ["AURA_SITE_URL"].startswith("http://"):
        print("Over HTTP, others on this network can read passwords, links and videos.")


def _name_the_site(host: str, port: int, *, https: bool) -> None:
    """Allows each host that it listens on, and unless AURA_SITE_URL is set, names the site after the first."""
    hosts = [f"[{host}]" if ":" in host else host]
    if host in ("0.0.0.0", "::"):
        addresses = (address for card in psutil.net_if_addrs().values() for address in card)
        own = [address.address for address in addresses if address.family == socket.AF_INET]
        hosts = sorted(own, key=lambda address: address.startswith("127."))
    os.environ["AURA_EXTRA_HOSTS"] = " ".join([*hosts, os.environ.get("AURA_EXTRA_HOSTS", "")])
    if not os.environ.get("AURA_SITE_URL"):
        os.environ["AURA_SITE_URL"] = f"{'https' if https else 'http'}://{hosts[0]}:{port}"


def _sign_a_certificate() -> None:
    file, fingerprint = self_signed(data_folder(), str(urlsplit(os.environ["AURA_SITE_URL"]).hostname))
    os.environ["AURA_TLS_CERTIFICATE"] = os.environ["AURA_TLS_KEY"] = str(file)
    print(f"The certificate is self-signed, so each browser will warn once. Its SHA-256 is {fingerprint}")


def _serve(listener: socket.socket) -> None:
    """Starts the web server, the workers and housekeeping, and keeps them running until a signal to stop."""
    # These need the settings, which need the address.
    from accounts.first_admin import announce_first_admin
    from processing.jobs.broker import reset_embedded_broker
    from processing.jobs.housekeeping import keep_house_until, waiting_lanes
    from processing.storage.cleanup import clear_scratch

    from ..migrating import migrate

    migrate()
    reset_embedded_broker()
    clear_scratch(abandoned_seconds=0)  # A crash may have left half an upload of sharp footage.
    fetch_on_first_use()  # Workers never connect out, and the first upload should not go without.
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())
    web = [*GUNICORN, "--bind", f"fd://{listener.fileno()}"]
    children = {"web": Child("web server", web, stop_with=signal.SIGTERM, keep_open=[listener.fileno()])}

    def start_workers(lanes: set[str]) -> None:
        for lane in lanes - children.keys():
            # Jobs publish only whole results, so there is nothing to wait for: they start again at the next launch.
            children[lane] = Child(f"{lane} worker", ["aura_site", "worker", "--lane", lane], stop_with=signal.SIGKILL)

    try:
        print(f"AURA is at {settings.SITE_URL}/ with its data in {settings.DATA_DIR}. Ctrl-C stops it.", flush=True)
        announce_first_admin()
        threading.Thread(target=keep_house_until, args=[stopping], daemon=True).start()
        while not stopping.wait(0.5):
            for child in children.values():
                child.revive()
            with suppress(Error):
                close_old_connections()
                start_workers({"clips", *waiting_lanes()})  # The others take memory, so they wait until needed.
    finally:
        stop_all(list(children.values()))
