"""Gunicorn's configuration. Gunicorn reads each name here as the setting of that name."""

from celery.platforms import set_pdeathsig

from processing.vision.parallel import usable_cores

from .environment import read_environment
from .log_format import LOGGING

_env = read_environment()

wsgi_app = "aura_site.wsgi:application"
worker_class = "aura_site.web_worker.WebWorker"
workers = _env.aura_web_processes or min(4, usable_cores())
threads = 1000  # A download holds one for as long as it takes. They are started only when needed.
worker_connections = 3000
preload_app = True
graceful_timeout = 2  # seconds
keepalive = 30  # seconds
control_socket_disable = True
certfile = str(_env.aura_tls_certificate) if _env.aura_tls_certificate else None
keyfile = str(_env.aura_tls_key) if _env.aura_tls_key else None
logconfig_dict = LOGGING | {"loggers": {name: {"level": "ERROR"} for name in ("gunicorn.error", "gunicorn.access")}}


def post_fork(server: object, worker: object) -> None:
    """Makes each web process die with Gunicorn's main one, even if that is killed."""
    set_pdeathsig("SIGKILL")
