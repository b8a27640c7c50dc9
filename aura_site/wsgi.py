"""The WSGI application that Gunicorn serves."""

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from .cli import prepare_environment

prepare_environment()
application = get_wsgi_application()
get_resolver().check()  # Imports every view now, so that the first visitor does not wait for it.
