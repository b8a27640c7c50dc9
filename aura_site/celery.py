from celery import Celery
from django.conf import settings

from .cli import prepare_environment

prepare_environment()
app = Celery("aura")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
app.autodiscover_tasks()

if settings.EMBEDDED_BROKER:
    from kombu.transport.sqlalchemy import Transport

    # Seconds. As a transport option, Kombu would also pass it to SQLAlchemy, which rejects it.
    Transport.polling_interval = 0.1
