"""The endpoints through which raters save answers and researchers list them.

Docstrings of views and serializers are published in the OpenAPI schema, so notes for developers are comments.
"""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import get_object_or_404
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller
from accounts.audit import record
from processing.api.conventions import id_filters, validated

from ..design.stages import is_reachable
from ..models import Answer, Study
from ..rating.answers import own_steps, save_answer, standing_answers
from ..rating.sheet import sheet_of

CLOCK_TOLERANCE = timedelta(seconds=5)  # for the time that a request takes to arrive
SHORTEST_SLEEP = timedelta(seconds=1)  # A smaller gap between the device's timer and its clock is not taken for sleep.


class DeviceClockSerializer(serializers.Serializer):
    """For a client whose `given_at` may be early, since its timer stops while the device sleeps."""

    given_at = serializers.DateTimeField()
    sent_at = serializers.DateTimeField(help_text="If this is the present, the clock has not jumped and is believed.")


# The arguments of `save_answer`.
class NewRatingSerializer(serializers.Serializer):
    step = serializers.UUIDField()
    question = serializers.CharField(max_length=40)
    value = serializers.JSONField(allow_null=True, help_text="null clears the answer")
    given_at = serializers.DateTimeField(required=False, help_text="The answer given last wins. Default: now.")
    watched = serializers.FloatField(required=False, min_value=0, max_value=1, help_text="Share of the clip played.")
    seconds = serializers.FloatField(required=False, min_value=0, max_value=1e6, help_text="Time spent on the step.")
    device_clock = DeviceClockSerializer(required=False, write_only=True)

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        """Takes `given_at` from the device's clock if that clock is right and the device has slept."""
        clock = given.pop("device_clock", None)
        if not clock or "given_at" not in given:
            return given
        is_clock_right = abs(clock["sent_at"] - timezone.now()) < CLOCK_TOLERANCE
        has_slept = clock["given_at"] - given["given_at"] > SHORTEST_SLEEP
        if is_clock_right and has_slept:
            given["given_at"] = clock["given_at"]
        return given


# A standing answer, with the rater's pseudonym and the clip that it is about.
class RatingSerializer(serializers.ModelSerializer):
    study = serializers.UUIDField(source="step.participant.study_id")
    rater = serializers.CharField(source="step.participant")
    is_simulated = serializers.BooleanField(source="step.participant.is_simulated")
    stage = serializers.CharField(source="step.stage")
    is_repeat = serializers.BooleanField(source="step.is_repeat")
    clip = serializers.UUIDField(source="step.clip_id", allow_null=True)
    run = serializers.UUIDField(source="step.clip.run_id", allow_null=True)

    class Meta:
        model = Answer
        fields = [
            "study",
            "rater",
            "is_simulated",
            "stage",
            "is_repeat",
            "clip",
            "run",
            "question",
            "value",
            "given_at",
        ]


# Listing is for researchers. Anyone who is signed in can save and read their own answers.
class RatingViewSet(mixins.ListModelMixin, viewsets.GenericViewSet):
    queryset = Answer.objects.none()
    serializer_class = RatingSerializer
    filterset_class = id_filters(study="step__participant__study", clip="step__clip")

    def get_permissions(self) -> Any:
        if self.action == "list":
            return super().get_permissions()
        return [IsAuthenticated()]

    def get_queryset(self) -> QuerySet[Answer]:
        managed = Study.objects.managed_by(caller(self.request))
        return standing_answers(managed).select_related("step__participant", "step__clip")

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """The answers that stand in your studies, as the report counts them.

        They include demographics and free text, so the audit log records this.
        """
        response = super().list(request, *args, **kwargs)
        if response.data["results"]:
            record(caller(request), "exported ratings", caller(request), request.GET.urlencode()[:200])
        return response

    @extend_schema(request=NewRatingSerializer, responses=NewRatingSerializer)
    def create(self, request: Request) -> Response:
        """Save one of your own answers. The reply is the answer that now stands."""
        answer = save_answer(by=caller(request), **validated(NewRatingSerializer, request))
        return Response(
            {"step": answer.step_id, "question": answer.question, "value": answer.value, "given_at": answer.given_at}
        )

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=False, url_path=r"sheet/(?P<step>[^/.]+)")
    def sheet(self, request: Request, step: str) -> Response:
        """All your steps and answers in the stage that this step belongs to."""
        found = get_object_or_404(own_steps(caller(request)), pk=step)
        if not is_reachable(found.participant, found.stage):
            raise PermissionDenied({"detail": "This part is locked, or comes after the lock.", "code": "locked"})
        return Response(sheet_of(found.participant, found.stage))
