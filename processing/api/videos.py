"""`videos/`: the library."""

from pathlib import Path
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller
from accounts.audit import record

from ..library.adding import add_video
from ..library.deleting import delete_video
from ..library.describing import describe_videos
from ..library.filters import VideoFilter
from ..library.privacy import check_retention_date, revoke_sign_off, sign_off
from ..models import Job, Video
from ..runs.beds import set_bed_region
from ..runs.reprocessing import reprocess_videos
from ..storage.streaming import send_file
from ..vision.alarms.events import EVENTS, EVENTS_BY_LABEL_NAME
from ..vision.video.blur import STRONGEST, WEAKEST
from ..vision.video.motion import MOST_PADDING_SECONDS
from .conventions import AnyAccept, validated
from .event_fields import LabelField, VerdictField


# A video, with the state of its latest job, and a verdict and a label for each event.
class VideoSerializer(serializers.ModelSerializer):
    status = serializers.ChoiceField(Job.Status.choices, source="latest_job.status", allow_null=True)
    progress = serializers.FloatField(source="latest_job.progress", allow_null=True)
    error = serializers.CharField(source="latest_job.error", allow_null=True, allow_blank=True)
    tags: serializers.Field = serializers.StringRelatedField(many=True)

    class Meta:
        model = Video
        fields = [
            "id",
            "name",
            "sha256",
            "size_bytes",
            "duration",
            "width",
            "height",
            "frame_rate",
            "created_at",
            "status",
            "progress",
            "error",
            "latest_run",
            *EVENTS,
            "bed_region",
            "attributes",
            "tags",
            "split",
            "generator",
            "prompt",
            *EVENTS_BY_LABEL_NAME,
            "screened",
            "footage",
            "blur_strength",
            "awaits_sign_off",
            "delete_after",
            "footage_deleted_at",
            "is_recording",
            "source",
            "offset",
        ]

    def build_unknown_field(self, name: str, model_class: Any) -> Any:
        # DRF asks here for each of `fields` that the model does not have.
        if name in EVENTS:
            return VerdictField, {"event_key": name, "source": "latest_run", "allow_null": True}
        return LabelField, {"event_key": EVENTS_BY_LABEL_NAME[name].key}


# The profile with which to process a video.
class ProfileChoiceSerializer(serializers.Serializer):
    profile = serializers.CharField(required=False, help_text="stable, paper, or the id of a saved profile")


# Where the bed is, or null to have it found.
class BedRegionSerializer(serializers.Serializer):
    bed_region = serializers.ListField(child=serializers.FloatField(), min_length=4, max_length=4, allow_null=True)
    use_blurred_copy = serializers.BooleanField(
        default=False, help_text="Where the sharp original is deleted, analyse the blurred copy."
    )


# What a researcher may change about a video, with a label for each event.
class DescriptionSerializer(serializers.Serializer):
    attributes = serializers.DictField(child=serializers.CharField(allow_blank=True), help_text="A blank removes one.")
    tags = serializers.ListField(child=serializers.CharField())
    split = serializers.CharField(allow_blank=True)
    generator = serializers.CharField(allow_blank=True)
    prompt = serializers.CharField(allow_blank=True)

    def get_fields(self) -> dict[str, serializers.Field]:
        labels = {name: serializers.BooleanField(allow_null=True) for name in EVENTS_BY_LABEL_NAME}
        return {**super().get_fields(), **labels}


# How a new video is to be treated, whether it comes whole or in pieces.
class UploadOptionsSerializer(ProfileChoiceSerializer):
    footage = serializers.ChoiceField(
        Video.Footage.choices,
        help_text="Real footage is blurred, and its original is deleted.",
        error_messages={"required": "Say whether the footage is synthetic, real, or blurred already."},
    )
    blur_strength = serializers.FloatField(
        min_value=WEAKEST, max_value=STRONGEST, required=False, help_text="Default: by the largest face."
    )
    delete_after = serializers.DateField(required=False, validators=[check_retention_date])
    is_recording = serializers.BooleanField(required=False, help_text="Cut it into the stretches with movement.")
    padding = serializers.FloatField(min_value=0, max_value=MOST_PADDING_SECONDS, required=False, help_text="seconds")
    prompt = serializers.UUIDField(required=False, help_text="One of your prompts, whose attributes it inherits.")


# A whole file with its options.
class UploadSerializer(UploadOptionsSerializer):
    file = serializers.FileField(allow_empty_file=True)  # The library has its own message for that.


# Uploads, lists, describes, reprocesses, serves and deletes the videos that the caller can see.
class VideoViewSet(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet):
    queryset = Video.objects.none()
    serializer_class = VideoSerializer
    filterset_class = VideoFilter
    parser_classes = [*viewsets.GenericViewSet.parser_classes, MultiPartParser]
    content_negotiation_class = AnyAccept

    def get_queryset(self) -> QuerySet[Video]:
        return Video.objects.visible_to(caller(self.request)).with_state().prefetch_related("tags")

    @extend_schema(
        request={"multipart/form-data": UploadSerializer}, responses={201: VideoSerializer, 200: VideoSerializer}
    )
    def create(self, request: Request) -> Response:
        """Upload a video. 200 in place of 201 means that you had uploaded it before; the options apply to that."""
        given = validated(UploadSerializer, request)
        file = given.pop("file")
        video, is_new = add_video(by=caller(request), path=Path(file.temporary_file_path()), name=file.name, **given)
        return Response(VideoSerializer(video).data, status=201 if is_new else 200)

    # Changes the details that are given, and keeps the others. A label of null is cleared.
    @extend_schema(request=DescriptionSerializer, responses=VideoSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        changes = {self.get_object().pk: validated(DescriptionSerializer, request, partial=True)}
        describe_videos(by=caller(request), changes=changes)
        return Response(VideoSerializer(self.get_object()).data)

    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    @action(detail=True)
    def original(self, request: Request, pk: str) -> HttpResponseBase:
        """The file as it was uploaded, with its sound and metadata. The audit log records each request."""
        video = self.get_object()
        if video.footage == Video.Footage.REAL or video.blur_strength:
            raise Http404("The original of real footage is never given out.")
        response = send_file(request, video.original)
        response["Content-Disposition"] = content_disposition_header(True, video.name) or ""
        record(caller(request), "downloaded original", video)
        return response

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="sign-off")
    def sign_off(self, request: Request, pk: str) -> Response:
        """State that you have watched the `clean` clip and can recognise no one. Only then can a study use it."""
        sign_off(by=caller(request), video=self.get_object(), watched=None)
        return Response(VideoSerializer(self.get_object()).data)

    @extend_schema(responses=VideoSerializer)
    @sign_off.mapping.delete
    def revoke_sign_off(self, request: Request, pk: str) -> Response:
        """Take the sign-off back. No rater gets the clip until it has a new one."""
        revoke_sign_off(by=caller(request), video=self.get_object())
        return Response(VideoSerializer(self.get_object()).data)

    def perform_destroy(self, instance: Video) -> None:
        delete_video(by=caller(self.request), video=instance)

    @extend_schema(request=ProfileChoiceSerializer, responses={202: VideoSerializer})
    @action(detail=True, methods=["post"])
    def reprocess(self, request: Request, pk: str) -> Response:
        """Make a new run, or retry a failed one."""
        video = self.get_object()
        reprocess_videos(by=caller(request), videos=[video.pk], **validated(ProfileChoiceSerializer, request))
        return Response(VideoSerializer(self.get_object()).data, status=202)

    @extend_schema(request=BedRegionSerializer, responses={202: VideoSerializer})
    @action(detail=True, methods=["post"])
    def bed(self, request: Request, pk: str) -> Response:
        """Say where the bed is, as left, top, right and bottom from 0 to 1, and reprocess. null is automatic.

        A recording and the clips that are cut from it share their bed.
        """
        video = self.get_object()
        given = validated(BedRegionSerializer, request)
        set_bed_region(by=caller(request), video=video, region=given.pop("bed_region"), **given)
        return Response(VideoSerializer(self.get_object()).data, status=202)

    @extend_schema(responses={(200, "video/mp4"): OpenApiTypes.BINARY})
    @action(detail=True)
    def clean(self, request: Request, pk: str) -> HttpResponseBase:
        """The video without an overlay. Honours Range."""
        return send_file(request, self.get_object().clean)

    # One picture of the clean video.
    @extend_schema(responses={(200, "image/jpeg"): OpenApiTypes.BINARY})
    @action(detail=True)
    def thumbnail(self, request: Request, pk: str) -> HttpResponseBase:
        return send_file(request, self.get_object().thumbnail)
