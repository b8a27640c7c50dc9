from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "aura_site"

    def ready(self) -> None:
        import_module("aura_site.celery")  # Not in __init__, where `aura analyze` would wait for it too.
