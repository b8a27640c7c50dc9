"""The endpoints under `reports/`."""

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller
from accounts.audit import record
from evaluation.models import Study
from processing.api.conventions import AnyAccept, validated, validated_query
from processing.models import Job

from .models import SavedReport
from .report.downloads.exporting import CONTENT_TYPES, export
from .results.study import find_report, save_report
from .robustness.requesting import request_robustness_analysis


# A docstring on a serializer or a view would go into the schema, so these have comments.
# The query that picks one of a study's reports.
class WhichSerializer(serializers.Serializer):
    saved = serializers.UUIDField(required=False, help_text="A saved report. Default: the figures as they are now.")


# The query that also picks the file.
class DownloadSerializer(WhichSerializer):
    kind = serializers.ChoiceField(list(CONTENT_TYPES), default="pdf")
    identifying = serializers.BooleanField(default=False, help_text="Add free text and each rater's demographics.")


class SavedReportSerializer(serializers.ModelSerializer):
    class Meta:
        model = SavedReport
        fields = ["id", "created_at"]


# The API's name for a robustness analysis is “sweep”.
class SweepSerializer(serializers.Serializer):
    profile = serializers.CharField(write_only=True, help_text="stable, paper, or the id of a saved profile")
    downscale = serializers.BooleanField(write_only=True, default=False)
    profile_name = serializers.CharField(read_only=True)
    status = serializers.ChoiceField(Job.Status.choices, source="state.status", read_only=True)
    progress = serializers.FloatField(source="state.progress", read_only=True)
    error = serializers.CharField(source="state.error", read_only=True)


class ReportViewSet(viewsets.GenericViewSet):
    """A study's report has the study's id."""

    queryset = Study.objects.none()
    content_negotiation_class = AnyAccept
    pagination_class = None

    def get_queryset(self) -> QuerySet[Study]:
        return Study.objects.managed_by(caller(self.request))

    @extend_schema(parameters=[WhichSerializer], responses=OpenApiTypes.OBJECT)
    def retrieve(self, request: Request, pk: str) -> Response:
        study = self.get_object()
        results = find_report(study, validated_query(WhichSerializer, request).get("saved")).results
        record(caller(request), "exported report", study, "json")
        return Response(results.as_json())

    @extend_schema(
        parameters=[DownloadSerializer], responses={(200, kind): OpenApiTypes.BINARY for kind in CONTENT_TYPES.values()}
    )
    @action(detail=True)
    def download(self, request: Request, pk: str) -> HttpResponse:
        study = self.get_object()
        given = validated_query(DownloadSerializer, request)
        report = find_report(study, given.get("saved"))
        return export(
            by=caller(request), study=study, report=report, kind=given["kind"], identifying=given["identifying"]
        )

    @extend_schema(responses=SavedReportSerializer(many=True))
    @action(detail=True)
    def saved(self, request: Request, pk: str) -> Response:
        return Response(SavedReportSerializer(self.get_object().saved_reports.defer("figures"), many=True).data)

    @extend_schema(request=None, responses={201: SavedReportSerializer})
    @saved.mapping.post
    def save(self, request: Request, pk: str) -> Response:
        """Freeze the present figures, with their seed and versions."""
        saved = save_report(by=caller(request), study=self.get_object())
        return Response(SavedReportSerializer(saved).data, status=201)

    @extend_schema(responses=SweepSerializer(many=True))
    @action(detail=True)
    def sweeps(self, request: Request, pk: str) -> Response:
        return Response(SweepSerializer(self.get_object().robustness_analyses.select_related("job"), many=True).data)

    @extend_schema(request=SweepSerializer, responses={202: SweepSerializer})
    @sweeps.mapping.post
    def sweep(self, request: Request, pk: str) -> Response:
        """Start a robustness analysis of a profile. When it is done, the report includes it."""
        analysis = request_robustness_analysis(
            by=caller(request), study=self.get_object(), **validated(SweepSerializer, request)
        )
        return Response(SweepSerializer(analysis).data, status=202)
