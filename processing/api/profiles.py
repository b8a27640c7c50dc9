"""`profiles/`: the profiles that researchers save."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller

from ..models import SavedProfile
from ..runs.profiles import delete_profile, save_profile, saved_profiles
from .conventions import validated


# One version of a saved profile.
class ProfileSerializer(serializers.ModelSerializer):
    class Meta:
        model = SavedProfile
        read_only_fields = ["id", "version", "created_at"]
        fields = [*read_only_fields, "name", "values"]


# Lists, saves and deletes the caller's profiles. An admin sees everyone's.
class ProfileViewSet(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet):
    queryset = SavedProfile.objects.none()
    serializer_class = ProfileSerializer

    def get_queryset(self) -> QuerySet[SavedProfile]:
        return saved_profiles(caller(self.request))

    @extend_schema(responses={201: ProfileSerializer})
    def create(self, request: Request) -> Response:
        """Save a profile. Under a name that you have used before, this adds a version."""
        saved = save_profile(by=caller(request), **validated(ProfileSerializer, request))
        return Response(ProfileSerializer(saved).data, status=201)

    def perform_destroy(self, instance: SavedProfile) -> None:
        delete_profile(by=caller(self.request), profile=instance)
