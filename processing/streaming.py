"""Sending a stored file, once its view has checked who is asking."""

from pathlib import Path

from django.db.models.fields.files import FieldFile
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import MissingFileError, StaticFile

CONTENT_TYPES = {".mp4": "video/mp4", ".jpg": "image/jpeg", ".json": "application/json"}


def send_file(request: HttpRequest, stored: FieldFile) -> HttpResponseBase:
    if not stored:
        raise Http404
    return send_path(request, Path(stored.path))


def send_path(request: HttpRequest, path: Path) -> HttpResponseBase:
    """Django ignores Range, without which Chromium cannot seek and Safari does not play. WhiteNoise honours it."""
    headers = [
        ("Content-Type", CONTENT_TYPES.get(path.suffix, "application/octet-stream")),
        ("Accept-Ranges", "bytes"),
        ("Cache-Control", "private, no-cache"),  # A browser may keep it, but must ask again before each use.
    ]
    try:
        return WhiteNoiseMiddleware.serve(StaticFile(str(path), headers), request)
    except MissingFileError as error:
        raise Http404 from error
