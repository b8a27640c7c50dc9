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


def send_file(request: HttpRequest, stored: FieldFile) -> HttpResponseBase:
    if not stored:
        raise Http404
    if settings.BEHIND_PROXY:
        return _through_proxy(stored)
    return _from_bucket(request, stored) if settings.S3_BUCKET else send_path(request, Path(stored.path))


def _headers(path: Path) -> dict[str, str]:
    return {
        "Content-Type": CONTENT_TYPES.get(path.suffix, "application/octet-stream"),
        "Accept-Ranges": "bytes",
        "Cache-Control": "private, no-cache",  # A browser may keep it, but must ask again before each use.
    }


def _through_proxy(stored: FieldFile) -> HttpResponse:
    """nginx follows these headers to locations that no client can ask for."""
    headers = (
        {"X-Accel-Redirect": "/_bucket", "X-Signed-Url": stored.url}
        if settings.S3_BUCKET
        else {"X-Accel-Redirect": f"/_media/{stored}"}
    )
    headers |= {name: value for name, value in _headers(Path(str(stored))).items() if name != "Accept-Ranges"}
    return HttpResponse(headers=headers)


def _from_bucket(request: HttpRequest, stored: FieldFile) -> HttpResponseBase:
    try:
        part = (
            bucket()
            .Object(stored.name)
            .get(**({"Range": request.headers["Range"]} if "Range" in request.headers else {}))
        )
    except ClientError as error:
        if (status := error.response["ResponseMetadata"]["HTTPStatusCode"]) in (404, 416):
            return HttpResponse(status=status)
        raise
    headers = _headers(Path(str(stored))) | {"Content-Length": part["ContentLength"]}
    headers |= {"Content-Range": part["ContentRange"]} if "ContentRange" in part else {}
    return StreamingHttpResponse(
        part["Body"].iter_chunks(2**16), status=206 if "ContentRange" in part else 200, headers=headers
    )


class _RangedFile(StaticFile):
    """WhiteNoise answers 416 to a range of one byte, such as `bytes=0-0` or `bytes=-1`. This serves it."""

    def get_range_response(self, range_header: str, base_headers: list[tuple[str, str]], file_handle: Any) -> Response:
        headers = dict(base_headers)
        size = int(headers["Content-Length"])
        first, last = self.get_byte_range(range_header, size)
        if first != last:
            return super().get_range_response(range_header, base_headers, file_handle)
        headers |= {"Content-Range": f"bytes {first}-{last}/{size}", "Content-Length": "1"}
        body = file_handle and SlicedFile(file_handle, first, last)
        return Response(HTTPStatus.PARTIAL_CONTENT, list(headers.items()), body)


def send_path(request: HttpRequest, path: Path) -> HttpResponseBase:
    """Django ignores Range, without which Chromium cannot seek and Safari does not play. WhiteNoise honours it."""
    try:
        return WhiteNoiseMiddleware.serve(_RangedFile(str(path), list(_headers(path).items())), request)
    except MissingFileError as error:
        raise Http404 from error
