from django.urls import path

from .pages import library

urlpatterns = [
    path("library/", library.library_page, name="library"),
    path("library/<uuid:video_id>/", library.video_page, name="video"),
    path("library/<uuid:video_id>/retry/", library.retry_video, name="retry-video"),
    path("library/<uuid:video_id>/delete/", library.delete_video, name="delete-video"),
]
