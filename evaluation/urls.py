"""The addresses of researchers' pages, under `studies/`, and of raters' pages, under `join/` and `rate/`."""

from django.urls import include, path

from .pages import design, inviting, joining, raters, rating, studies, wording

of_a_study = [
    path("", studies.study_page, name="study"),
    path("clips/", design.clips_page, name="study-clips"),
    path("questionnaire/", wording.wording_page, name="study-wording"),
    path("settings/", design.settings_page, name="study-settings"),
    path("team/", design.change_team, name="study-team"),
    path("packet/", studies.ethics_packet, name="packet"),
    path("preview/<slug:stage>/", rating.preview, name="preview"),
    path("open/", studies.open_study, name="open-study"),
    path("close/", studies.close_study, name="close-study"),
    path("copy/", studies.copy_study, name="copy-study"),
    path("delete/", studies.delete_study, name="delete-study"),
    path("invite/", inviting.invite, name="invite"),
    path("remind/", inviting.remind, name="remind"),
    path("join/", raters.join, name="join"),
    path("raters/cards/", raters.qr_cards, name="qr-cards"),
    path("raters/<uuid:rater_id>/", raters.rater_page, name="study-rater"),
    path("raters/<uuid:rater_id>/qr.png", raters.qr_code, name="qr-code"),
]
of_a_rater = [
    path("", rating.resume, name="rate"),
    path("consent/", joining.consent, name="consent"),
    path("consent.txt", joining.consent_copy, name="consent-copy"),
    path("me/", joining.participation_page, name="participation"),
    path("withdraw/", joining.withdraw_myself, name="withdraw"),
    path("<slug:stage>/", rating.stage_page, name="rate-stage"),
    path("<slug:stage>/practice.mp4", rating.practice_video, name="practice-video"),
]
urlpatterns = [
    path("studies/new/", studies.new_study, name="new-study"),
    path("studies/demo/", studies.add_demo, name="add-demo"),
    path("studies/<uuid:study_id>/", include(of_a_study)),
    path("join/<str:token>/", joining.invitation, name="invitation"),
    path("rate/<uuid:study_id>/", include(of_a_rater)),
    path("rate/steps/<uuid:step_id>/video.mp4", rating.step_video, name="step-video"),
]
