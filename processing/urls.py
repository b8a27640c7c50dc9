from django.urls import path

from .pages import library, profiles

urlpatterns = [
    path("library/", library.library_page, name="library"),
    path("library/reprocess/", library.reprocess_selection, name="reprocess-selection"),
    path("profiles/", profiles.profile_list, name="profiles"),
    path("profiles/<str:key>/", profiles.profile_editor, name="profile"),
    path("library/<uuid:video_id>/", library.video_page, name="video"),
    path("library/<uuid:video_id>/retry/", library.retry_video, name="retry-video"),
    path("library/<uuid:video_id>/delete/", library.delete_video, name="delete-video"),
]
