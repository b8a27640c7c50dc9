"""`runs/`: the results of analyses, their files, and rescoring."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller
from accounts.audit import record

from ..models import Run, Video
from ..runs.profiles import checked_profile
from ..runs.rescoring import rescored, rescored_timeline
from ..storage.streaming import send_file
from ..vision.alarms.events import EVENTS
from ..vision.alarms.scores import write_frames_csv
from ..vision.provenance import without_tuning
from .conventions import AnyAccept, id_filters
from .event_fields import VerdictField


# A run, with a field for its verdict on each event.
class RunSerializer(serializers.ModelSerializer):
    class Meta:
        model = Run
        fields = [
            "id",
            "video",
            "input_sha256",
            "model_sha256",
            "profile_name",
            "profile_values",
            "bed_region",
            *EVENTS,
            "result",
            "aura_version",
            "created_at",
        ]

    def build_unknown_field(self, event_key: str, model_class: Any) -> Any:
        # DRF asks here for each of `fields` that the model does not have.
        return VerdictField, {"event_key": event_key, "source": "*"}

    def to_representation(self, instance: Run) -> dict[str, Any]:
        shown = super().to_representation(instance)
        is_in_a_list = self.parent is not None
        return shown | {"result": without_tuning(shown["result"])} if is_in_a_list else shown


# Reads the runs of the videos that the caller can see.
class RunViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = Run.objects.none()
    serializer_class = RunSerializer
    filterset_class = id_filters(video="video")
    content_negotiation_class = AnyAccept

    def get_queryset(self) -> QuerySet[Run]:
        return Run.objects.filter(video__in=Video.objects.visible_to(caller(self.request)))

    @extend_schema(responses={(200, "video/mp4"): OpenApiTypes.BINARY})
    @action(detail=True)
    def overlay(self, request: Request, pk: str) -> HttpResponseBase:
        """The overlaid video. Honours Range."""
        return send_file(request, self.get_object().overlay)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def timeline(self, request: Request, pk: str) -> HttpResponseBase:
        """Scores at up to 1,000 moments, with the thresholds and episodes."""
        return send_file(request, self.get_object().timeline)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def scene(self, request: Request, pk: str) -> HttpResponseBase:
        """Boxes over time: the scene model's if one was active for this run, or else the tracker's."""
        return send_file(request, self.get_object().scene)

    @extend_schema(request=OpenApiTypes.OBJECT, responses=OpenApiTypes.OBJECT)
    @action(detail=True, methods=["post"])
    def rescore(self, request: Request, pk: str) -> Response:
        """The timeline that this profile would give, from the run's stored landmarks. Nothing is saved."""
        return Response(rescored_timeline(self.get_object(), checked_profile(request.data)))

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    @action(detail=True)
    def frames(self, request: Request, pk: str) -> HttpResponse:
        """Every frame's scores, as in the frames.csv of `aura analyze`."""
        run = self.get_object()
        record(caller(request), "exported scores", run.video)
        disposition = 'attachment; filename="frames.csv"'
        response = HttpResponse(content_type="text/csv", headers={"Content-Disposition": disposition})
        readings, _ = rescored(run, run.profile)
        write_frames_csv(readings, response)  # type: ignore[arg-type]
        return response
