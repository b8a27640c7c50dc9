"""The Celery app, configured by the settings whose names begin with CELERY_."""

from celery import Celery

from .cli import prepare_environment

prepare_environment()
app = Celery("aura")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
app.autodiscover_tasks()
