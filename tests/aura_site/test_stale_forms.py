"""A form saves only what its user changed, and drops nothing that was typed without saying so."""

from datetime import date

import pytest

from accounts import people
from evaluation.design import studies
from evaluation.design.labelling import choose_labelling
from evaluation.models import Study
from processing.library.describing import describe_videos
from processing.library.privacy import set_retention
from tests import factories
from tests.forms import Form

NEW_ITEM = {"new-text": "How calm was she?", "new-kind": "likert"}


@pytest.fixture
def draft(researcher, colleague):
    study = factories.make_draft(researcher)
    study.researchers.add(colleague)
    return study


def settings_form(client, study):
    return Form.at(client, f"/studies/{study.pk}/settings/", "consent_text")


def questions_form(client, study):
    return Form.at(client, f"/studies/{study.pk}/questionnaire/", "new-kind")


def stored(study):
    return Study.objects.get(pk=study.pk)


def test_two_people_change_different_settings(signed_in, colleague, draft):
    stale = settings_form(signed_in, draft)
    settings_form(colleague.client, draft).send({"consent_text": "Our own.\nIn two lines."})
    stale.send({"repeats": 1})
    assert (stored(draft).consent_text, stored(draft).repeats) == ("Our own.\nIn two lines.", 1)


def test_saving_without_a_change_makes_no_new_consent_version(signed_in, draft):
    settings_form(signed_in, draft).send()
    assert stored(draft).consent_version == 1


def test_two_changes_to_one_field_are_refused_once_with_both_texts_on_show(signed_in, colleague, draft):
    stale = settings_form(signed_in, draft)
    settings_form(colleague.client, draft).send({"name": "Theirs", "repeats": 2})
    refused = stale.send({"name": "Mine"})
    assert "changed this to “Theirs” meanwhile" in refused.text
    assert stored(draft).name == "Theirs"
    Form(signed_in, refused, "consent_text").send()
    assert (stored(draft).name, stored(draft).repeats) == ("Mine", 2)


def test_a_text_for_a_study_that_opened_meanwhile_is_refused_and_still_shown(signed_in, researcher, draft):
    stale = settings_form(signed_in, draft)
    studies.open_study(by=researcher, study=draft)
    page = stale.send({"consent_text": "Typed too late"}).text
    assert "this one is open" in page
    assert "Typed too late" in page


def test_a_colleague_saves_settings_when_the_owner_chose_the_practice_clip(researcher, colleague, draft):
    practice = factories.make_video(researcher).latest_run_id
    studies.change_study(by=researcher, study=draft, practice_run_id=practice)
    settings_form(colleague.client, draft).send({"repeats": 1})
    assert (stored(draft).repeats, stored(draft).practice_run_id) == (1, practice)


def test_a_stale_questions_form_keeps_a_colleagues_wording_and_new_item(signed_in, colleague, draft):
    stale = questions_form(signed_in, draft)
    questions_form(colleague.client, draft).send({"background-text": "Theirs", "general-cannot_judge": "?"} | NEW_ITEM)
    stale.send({"visual_tone-text": "Mine"})
    asks = stored(draft).instrument
    assert {"Theirs", "Mine", NEW_ITEM["new-text"]} <= {question.text for question in asks.questions}
    assert asks.cannot_judge == "?"


def test_an_edit_to_an_item_that_was_removed_is_quoted_back(signed_in, colleague, draft):
    questions_form(signed_in, draft).send(NEW_ITEM)
    key = stored(draft).instrument.questions[-1].key
    stale = questions_form(signed_in, draft)
    questions_form(colleague.client, draft).send({f"{key}-remove": "on"})
    assert "“Reworded” was not saved" in stale.send({f"{key}-text": "Reworded"}).text
    assert key not in stored(draft).instrument.by_key


@pytest.mark.parametrize("typed", [NEW_ITEM, {"new-kind": "choice"}], ids=["not a choice", "no question"])
def test_options_that_would_go_nowhere_are_refused_and_kept_on_show(signed_in, draft, typed):
    page = questions_form(signed_in, draft).send(typed | {"new-choices": "Asleep\nAwake"}).text
    assert "Saved." not in page
    assert "Asleep" in page
    assert stored(draft).questionnaire == stored(factories.make_draft(factories.make_user())).questionnaire


def test_a_stale_video_form_keeps_what_was_changed_meanwhile(signed_in, researcher):
    video = factories.make_video(researcher)
    stale = Form.at(signed_in, f"/library/{video.pk}/edit/", "generator")
    meanwhile = {"collision_label": True, "tags": ["night"], "attributes": {"behaviour": "Calm"}}
    describe_videos(by=researcher, changes={video.pk: meanwhile})
    stale.send({"generator": "Mine", "save": ""})
    found = signed_in.get(f"/api/v1/videos/{video.pk}/").json()
    assert {name: found[name] for name in [*meanwhile, "generator"]} == meanwhile | {"generator": "Mine"}


def test_a_stale_retention_form_does_not_clear_a_new_date(signed_in, researcher):
    video = factories.make_video(researcher)
    stale = Form.at(signed_in, f"/library/{video.pk}/", "day")
    set_retention(by=researcher, video=video, day=date(2999, 1, 2))
    stale.send({"do": "retention"})
    video.refresh_from_db()
    assert video.delete_after == date(2999, 1, 2)


def test_a_stale_person_form_does_not_lift_a_block(client, admin, researcher):
    client.force_login(admin)
    stale = Form.at(client, f"/people/{researcher.pk}/", "role")
    people.change_person(
        by=admin, person=researcher, email=researcher.email, name="", role="researcher", is_active=False
    )
    stale.send({"name": "Night shift"})
    researcher.refresh_from_db()
    assert (researcher.name, researcher.is_active) == ("Night shift", False)


def test_a_stale_labels_form_keeps_the_source(signed_in, researcher):
    study = factories.make_study(researcher)
    stale = Form.at(signed_in, f"/studies/{study.pk}/report/", "quorum")
    choose_labelling(by=researcher, study=study, source="imported", quorum=3)
    stale.send({"quorum": 2})
    assert (stored(study).label_source, stored(study).quorum) == ("imported", 2)


def test_a_stale_prompts_form_keeps_the_template(signed_in, researcher):
    stale = Form.at(signed_in, "/library/prompts/", "count")
    Form.at(signed_in, "/library/prompts/", "count").send({"text": "A ward.", "count": 1})
    stale.send({"count": 2})
    assert [prompt.text for prompt in researcher.prompts.all()] == ["A ward."] * 3


def test_a_refused_edit_of_a_selection_is_shown_again_with_its_choices(signed_in, researcher):
    factories.make_study(researcher)
    form = Form(signed_in, signed_in.post("/library/edit/", {"everything": "on"}), "split")
    refused = form.send({"split": "tuning", "collision_label": "True", "save": ""})
    assert "cannot move into or out of the tuning set" in refused.text
    assert Form(signed_in, refused, "split").fields["collision_label"] == "True"
