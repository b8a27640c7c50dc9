"""`uploads/`: sending a large file in pieces."""

from io import BytesIO

from django.db.models import QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller

from ..models import Upload
from ..storage.uploads import add_piece, begin_upload
from .conventions import validated, validated_query
from .videos import UploadOptionsSerializer, VideoSerializer


# The file that is about to be sent, with the options for its video.
class BeginSerializer(UploadOptionsSerializer):
    name = serializers.CharField(max_length=255)
    size_bytes = serializers.IntegerField(min_value=0)
    fingerprint = serializers.CharField(max_length=100, help_text="What tells this file from others, such as its date.")


# Where in the file a piece starts, in bytes.
class OffsetSerializer(serializers.Serializer):
    offset = serializers.IntegerField(min_value=0)


# How much has arrived and, at the end, the video.
class UploadStateSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    received_bytes = serializers.IntegerField()
    video = VideoSerializer(required=False, help_text="Once the last piece has come.")
    is_new = serializers.BooleanField(required=False)


# Begins, continues and reports on the caller's own uploads.
class UploadViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet):
    queryset = Upload.objects.none()
    serializer_class = UploadStateSerializer

    def get_queryset(self) -> QuerySet[Upload]:
        return caller(self.request).uploads.all()

    @extend_schema(request=BeginSerializer)
    def create(self, request: Request) -> Response:
        """Begin an upload in pieces, or learn how much of an unfinished one has arrived."""
        upload = begin_upload(by=caller(request), **validated(BeginSerializer, request))
        return Response(UploadStateSerializer(upload).data)

    @extend_schema(request={"application/octet-stream": OpenApiTypes.BINARY}, parameters=[OffsetSerializer])
    def update(self, request: Request, pk: str) -> Response:
        """Send the next piece. Its offset is the `received_bytes` of the last answer."""
        upload = self.get_object()
        length = int(request.META.get("CONTENT_LENGTH") or 0)
        added = add_piece(
            upload, piece=request.stream or BytesIO(), length=length, **validated_query(OffsetSerializer, request)
        )
        if added is None:
            return Response(UploadStateSerializer(upload).data)
        video, is_new = added
        finished = {"id": upload.pk, "received_bytes": upload.size_bytes, "video": video, "is_new": is_new}
        return Response(UploadStateSerializer(finished).data)
