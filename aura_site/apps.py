"""The site as a Django app, so that Django finds its management commands."""

from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    """Sets up Celery once Django has started."""

    name = "aura_site"

    def ready(self) -> None:
        import_module("aura_site.celery")  # Not in __init__, where `aura analyze` would wait for it too.
