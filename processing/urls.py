"""The addresses of the library's, the profiles' and the scene detector's pages."""

from django.urls import path

from .pages import deleting, details, imports, library, privacy, profiles, prompts, scene, screening

urlpatterns = [
    path("library/", library.library_page, name="library"),
    path("library/reprocess/", library.reprocess_selection, name="reprocess-selection"),
    path("library/edit/", details.edit_selection, name="edit-selection"),
    path("library/<uuid:video_id>/edit/", details.edit_video, name="edit-video"),
    path("library/delete/", deleting.delete_selection, name="delete-selection"),
    path("library/sign-off/", privacy.sign_off_selection, name="sign-off-selection"),
    path("library/watch/", privacy.sign_off_page, name="sign-off"),
    path("library/<uuid:video_id>/privacy/", privacy.change_privacy, name="video-privacy"),
    path("library/runs/<uuid:run_id>/scene.<slug:kind>", scene.download, name="scene-download"),
    path("tools/scene/", scene.models_page, name="scene-models"),
    path("library/screening/", screening.screening_page, name="screening"),
    path("library/<uuid:video_id>/screen/", screening.screen, name="screen-video"),
    path("library/composition/", screening.composition_page, name="composition"),
    path("library/prompts/", prompts.prompts_page, name="prompts"),
    path("library/prompts/<uuid:prompt_id>/delete/", prompts.delete_prompt, name="delete-prompt"),
    path("library/import/", imports.import_page, name="import"),
    path("library/import/table/", imports.import_table, name="import-table"),
    path("library/import/data-set/", imports.import_data_set, name="import-data-set"),
    path("profiles/", profiles.profile_list, name="profiles"),
    path("profiles/<str:key>/", profiles.profile_editor, name="profile"),
    path("profiles/<uuid:key>/delete/", profiles.delete_profile, name="delete-profile"),
    path("library/<uuid:video_id>/", library.video_page, name="video"),
    path("library/<uuid:video_id>/retry/", library.retry_video, name="retry-video"),
    path("library/<uuid:video_id>/delete/", deleting.delete_video, name="delete-video"),
]
