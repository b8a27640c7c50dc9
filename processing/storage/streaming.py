"""Sending a stored file, once its view has checked who is asking."""

from http import HTTPStatus
from pathlib import Path
from typing import Any

from botocore.exceptions import ClientError
from django.conf import settings
from django.db.models.fields.files import FieldFile
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import MissingFileError, Response, SlicedFile, StaticFile

from .files import bucket

CONTENT_TYPES = {".mp4": "video/mp4", ".jpg": "image/jpeg", ".json": "application/json"}
CHUNK_BYTES = 2**16


def send_file(request: HttpRequest, stored: FieldFile) -> HttpResponseBase:
    """A response with a stored file, or with the range of it that was asked for. Raises Http404 if there is none."""
    if not stored:
        raise Http404
    if settings.BEHIND_PROXY:
        return _through_proxy(stored)
    if settings.S3_BUCKET:
        return _from_bucket(request, stored)
    return send_path(request, Path(stored.path))


def _headers(path: Path) -> dict[str, str]:
    return {
        "Content-Type": CONTENT_TYPES.get(path.suffix, "application/octet-stream"),
        "Accept-Ranges": "bytes",
        "Cache-Control": "private, no-cache",  # A browser may keep it, but must ask again before each use.
    }


def _through_proxy(stored: FieldFile) -> HttpResponse:
    """An empty response that has nginx send the file, from a location that no client can ask for."""
    if settings.S3_BUCKET:
        headers = {"X-Accel-Redirect": "/_bucket", "X-Signed-Url": stored.url}
    else:
        headers = {"X-Accel-Redirect": f"/_media/{stored}"}
    headers |= _headers(Path(str(stored)))
    del headers["Accept-Ranges"]  # Ranges are nginx's business.
    return HttpResponse(headers=headers)


def _from_bucket(request: HttpRequest, stored: FieldFile) -> HttpResponseBase:
    """Relays the file from the bucket, which serves the range if one is asked for."""
    options = {"Range": request.headers["Range"]} if "Range" in request.headers else {}
    try:
        part = bucket().Object(stored.name).get(**options)
    except ClientError as error:
        status = error.response["ResponseMetadata"]["HTTPStatusCode"]
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE):
            return HttpResponse(status=status)
        raise
    headers = _headers(Path(str(stored))) | {"Content-Length": part["ContentLength"]}
    status = HTTPStatus.OK
    if "ContentRange" in part:
        headers["Content-Range"] = part["ContentRange"]
        status = HTTPStatus.PARTIAL_CONTENT
    return StreamingHttpResponse(part["Body"].iter_chunks(CHUNK_BYTES), status=status, headers=headers)


class _RangedFile(StaticFile):
    """WhiteNoise answers 416 to a range of one byte, such as `bytes=0-0` or `bytes=-1`. This serves it."""

    def get_range_response(self, range_header: str, base_headers: list[tuple[str, str]], file_handle: Any) -> Response:
        headers = dict(base_headers)
        size = int(headers["Content-Length"])
        first, last = self.get_byte_range(range_header, size)
        if first != last:
            return super().get_range_response(range_header, base_headers, file_handle)
        headers |= {"Content-Range": f"bytes {first}-{last}/{size}", "Content-Length": "1"}
        body = SlicedFile(file_handle, first, last) if file_handle else None  # A HEAD request opens no file.
        return Response(HTTPStatus.PARTIAL_CONTENT, list(headers.items()), body)


def send_path(request: HttpRequest, path: Path) -> HttpResponseBase:
    """A response with a file on this machine, or with a range of it. Raises Http404 if it is missing.

    Django ignores Range, without which Chromium cannot seek and Safari does not play. WhiteNoise honours it.
    """
    try:
        return WhiteNoiseMiddleware.serve(_RangedFile(str(path), list(_headers(path).items())), request)
    except MissingFileError as error:
        raise Http404 from error
