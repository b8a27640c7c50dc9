"""Every address of the site: each app's pages, and the API under /api/v1/."""

from django.urls import include, path
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from accounts.api import TokenView
from analytics.api import ReportViewSet
from evaluation.api.ratings import RatingViewSet
from evaluation.api.studies import StudyViewSet
from processing.api.profiles import ProfileViewSet
from processing.api.runs import RunViewSet
from processing.api.uploads import UploadViewSet
from processing.api.videos import VideoViewSet

from . import views

router = SimpleRouter()
router.register("videos", VideoViewSet, "api-video")
router.register("uploads", UploadViewSet, "api-upload")
router.register("runs", RunViewSet, "api-run")
router.register("profiles", ProfileViewSet, "api-profile")
router.register("studies", StudyViewSet, "api-study")
router.register("ratings", RatingViewSet, "api-rating")
router.register("reports", ReportViewSet, "api-report")

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.healthz, name="healthz"),
    path("people/status/", views.status_page, name="status"),
    path("", include("accounts.urls")),
    path("", include("processing.urls")),
    path("", include("evaluation.urls")),
    path("", include("analytics.urls")),
    path("api/v1/", include(router.urls)),
    path("api/v1/token/", TokenView.as_view(), name="api-token"),
    path("api/v1/schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
]
