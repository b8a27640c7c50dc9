"""The endpoints for studies, their clips and their raters.

Docstrings of views and serializers are published in the OpenAPI schema, so notes for developers are comments.
"""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller
from processing.api.conventions import validated
from processing.vision.alarms.events import OPTIONAL_EVENTS

from ..design import studies
from ..design.alarms_shown import warnings_before_opening
from ..models import Clip, Participant, Study
from ..raters import invitations
from ..raters.progress import with_progress


# A study's settings and state. `videos` is only written, and sets its clips.
class StudySerializer(serializers.ModelSerializer):
    videos = serializers.ListField(child=serializers.UUIDField(), write_only=True, required=False, max_length=10_000)
    practice_run = serializers.UUIDField(source="practice_run_id", required=False, allow_null=True)
    optional_events = serializers.ListField(
        child=serializers.ChoiceField(list(OPTIONAL_EVENTS)),
        required=False,
        help_text="The events to ask about beside the paper's. Setting it adds or removes their questions.",
    )
    warnings = serializers.SerializerMethodField(help_text="What to put right before opening a draft.")

    class Meta:
        model = Study
        read_only_fields = [
            "id",
            "status",
            "consent_version",
            "is_demo",
            "created_at",
            "opened_at",
            "closed_at",
            "label_source",
            "quorum",
        ]
        fields = [*read_only_fields, *studies.SETTINGS, "optional_events", "warnings", "videos"]

    def get_warnings(self, study: Study) -> list[str]:
        return warnings_before_opening(study)


# A clip, with its video and the run that raters see.
class ClipSerializer(serializers.ModelSerializer):
    video = serializers.UUIDField(source="run.video_id")
    name = serializers.CharField(source="run.video.name")

    class Meta:
        model = Clip
        fields = ["id", "number", "name", "video", "run"]


# A participant. The counts of steps come from `with_progress`, and are 0 for one who was just invited.
class RaterSerializer(serializers.ModelSerializer):
    pseudonym = serializers.CharField(source="__str__", read_only=True)
    link = serializers.SerializerMethodField()
    steps_done = serializers.IntegerField(read_only=True, default=0)
    steps_total = serializers.IntegerField(read_only=True, default=0)

    class Meta:
        model = Participant
        read_only_fields = ["id", "is_simulated", "link_expires_at", "consented_at", "withdrawn_at"]
        fields = [*read_only_fields, "pseudonym", "name", "email", "link", "steps_done", "steps_total"]

    # The rater's invitation link, or None if there is none that works.
    def get_link(self, participant: Participant) -> str | None:
        return invitations.invitation_link(participant)


# The studies that the caller manages. Each action calls its namesake in `design.studies` or `raters.invitations`.
class StudyViewSet(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet):
    queryset = Study.objects.none()
    serializer_class = StudySerializer

    def get_queryset(self) -> QuerySet[Study]:
        return Study.objects.managed_by(caller(self.request))

    def _paginated(self, rows: QuerySet, serializer_class: type[serializers.BaseSerializer]) -> Response:
        return self.get_paginated_response(serializer_class(self.paginate_queryset(rows), many=True).data)

    @extend_schema(responses={201: StudySerializer})
    def create(self, request: Request) -> Response:
        """Create a draft from processed videos."""
        study = studies.create_study(by=caller(request), **validated(StudySerializer, request))
        return Response(StudySerializer(study).data, status=201)

    def partial_update(self, request: Request, pk: str) -> Response:
        """Change a draft. `videos` replaces its clips."""
        study = studies.change_study(
            by=caller(request), study=self.get_object(), **validated(StudySerializer, request, partial=True)
        )
        return Response(StudySerializer(study).data)

    @extend_schema(request=None, responses={201: StudySerializer})
    @action(detail=True, methods=["post"])
    def copy(self, request: Request, pk: str) -> Response:
        copy = studies.copy_study(by=caller(request), study=self.get_object())
        return Response(StudySerializer(copy).data, status=201)

    def perform_destroy(self, instance: Study) -> None:
        studies.delete_study(by=caller(self.request), study=instance)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def open(self, request: Request, pk: str) -> Response:
        study = studies.open_study(by=caller(request), study=self.get_object())
        return Response(StudySerializer(study).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def close(self, request: Request, pk: str) -> Response:
        study = studies.close_study(by=caller(request), study=self.get_object())
        return Response(StudySerializer(study).data)

    @extend_schema(responses=ClipSerializer(many=True))
    @action(detail=True)
    def clips(self, request: Request, pk: str) -> Response:
        return self._paginated(self.get_object().clips.select_related("run__video"), ClipSerializer)

    @extend_schema(responses=RaterSerializer(many=True))
    @action(detail=True)
    def raters(self, request: Request, pk: str) -> Response:
        return self._paginated(with_progress(self.get_object()), RaterSerializer)

    @extend_schema(request=RaterSerializer, responses={201: RaterSerializer})
    @raters.mapping.post
    def invite(self, request: Request, pk: str) -> Response:
        """Invite a rater. The answer holds her link, which is also mailed if it can be."""
        study = self.get_object()
        rater = invitations.invite_rater(by=caller(request), study=study, **validated(RaterSerializer, request))
        if invitations.can_be_mailed(rater):
            invitations.mail_link(rater)
        return Response(RaterSerializer(rater).data, status=201)
