from django.urls import path

from .pages import rating, studies

urlpatterns = [
    path("studies/new/", studies.new_study, name="new-study"),
    path("studies/demo/", studies.add_demo, name="add-demo"),
    path("studies/<uuid:study_id>/", studies.study_page, name="study"),
    path("studies/<uuid:study_id>/open/", studies.open_study, name="open-study"),
    path("studies/<uuid:study_id>/close/", studies.close_study, name="close-study"),
    path("studies/<uuid:study_id>/delete/", studies.delete_study, name="delete-study"),
    path("studies/<uuid:study_id>/invite/", studies.invite, name="invite"),
    path("studies/<uuid:study_id>/join/", studies.join, name="join"),
    path("join/<str:token>/", rating.invitation, name="invitation"),
    path("rate/<uuid:study_id>/", rating.resume, name="rate"),
    path("rate/<uuid:study_id>/<slug:stage>/", rating.stage_page, name="rate-stage"),
    path("rate/steps/<uuid:step_id>/video.mp4", rating.step_video, name="step-video"),
]
