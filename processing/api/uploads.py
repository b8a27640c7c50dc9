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


class BeginSerializer(UploadOptionsSerializer):
    name = serializers.CharField(max_length=255)
    size_bytes = serializers.IntegerField(min_value=0)
    fingerprint = serializers.CharField(max_length=100, help_text="What tells this file from others, such as its date.")


class OffsetSerializer(serializers.Serializer):
    offset = serializers.IntegerField(min_value=0)


class UploadStateSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    received_bytes = serializers.IntegerField()
    video = VideoSerializer(required=False, help_text="Once the last piece has come.")
    is_new = serializers.BooleanField(required=False)


class UploadViewSet(mixins.RetrieveModelMixin, viewsets.GenericViewSet):
    queryset = Upload.objects.none()
    serializer_class = UploadStateSerializer

    def get_queryset(self) -> QuerySet[Upload]:
        return caller(self.request).uploads.all()

    @extend_schema(request=BeginSerializer)
    def create(self, request: Request) -> Response:
        """Begin an upload in pieces, or learn how much of an unfinished one has arrived."""
        return Response(
            UploadStateSerializer(begin_upload(by=caller(request), **validated(BeginSerializer, request))).data
        )

    @extend_schema(request={"application/octet-stream": OpenApiTypes.BINARY}, parameters=[OffsetSerializer])
    def update(self, request: Request, pk: str) -> Response:
        """Send the next piece. Its offset is the `received_bytes` of the last answer."""
        upload, length = self.get_object(), int(request.META.get("CONTENT_LENGTH") or 0)
        added = add_piece(
            upload, piece=request.stream or BytesIO(), length=length, **validated_query(OffsetSerializer, request)
        )
        if added is None:
            return Response(UploadStateSerializer(upload).data)
        finished = {"id": upload.pk, "received_bytes": upload.size_bytes, "video": added[0], "is_new": added[1]}
        return Response(UploadStateSerializer(finished).data)
