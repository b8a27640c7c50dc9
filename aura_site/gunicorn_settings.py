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
graceful_timeout = 2
keepalive = 30
control_socket_disable = True
certfile, keyfile = (file and str(file) for file in (_env.aura_tls_certificate, _env.aura_tls_key))
logconfig_dict = LOGGING | {"loggers": {name: {"level": "ERROR"} for name in ("gunicorn.error", "gunicorn.access")}}


def post_fork(server: object, worker: object) -> None:
    set_pdeathsig("SIGKILL")
