"""The questionnaire's editor."""

from evaluation.models import Study
from evaluation.paper_questionnaire import PAPER_QUESTIONNAIRE, paper_questionnaire
from tests import factories
from tests.forms import Form

NEW_CHOICE = {"new-text": "Tube visible?", "new-kind": "choice", "new-part": "events", "new-choices": "Yes\nNo"}


def editor(client, study):
    return Form.at(client, f"/studies/{study.pk}/questionnaire/", "new-text")


def stored():
    return Study.objects.get().instrument


def test_a_question_is_reworded(signed_in, draft):
    assert "Saved." in editor(signed_in, draft).send({"visual_tone-text": "조명이 실제 병동과 같다"}).text
    assert "조명이 실제 병동과 같다" in signed_in.get(f"/studies/{draft.pk}/packet/").text


def test_a_heading_and_the_scale_are_reworded(signed_in, draft):
    editor(signed_in, draft).send({"general-headings.about": "Zur Person", "general-scale": "a\nb\n\nc\nd\ne"})
    assert stored().headings == PAPER_QUESTIONNAIRE.headings | {"about": "Zur Person"}
    assert stored().scale == ("a", "b", "c", "d", "e")


def test_a_question_is_added(signed_in, draft):
    editor(signed_in, draft).send(NEW_CHOICE)
    assert stored().in_parts("events")[-1].choices == (("option_1", "Yes"), ("option_2", "No"))
    assert "Tube visible?" in signed_in.get(f"/studies/{draft.pk}/packet/").text


def test_a_refused_change_is_shown_again_and_saves_nothing(signed_in, draft):
    page = editor(signed_in, draft).send(NEW_CHOICE | {"collision_reason-choices": "A\nB"}).text
    assert "not removed or given other options" in page
    assert "Tube visible?" in page
    assert Study.objects.get().questionnaire == paper_questionnaire()


def test_questions_that_the_protocol_does_not_ask_are_kept(signed_in, researcher):
    draft = factories.make_draft(researcher, protocol="overlay_only")
    assert "Saved." in editor(signed_in, draft).send().text
    assert stored().in_parts("events") == PAPER_QUESTIONNAIRE.in_parts("events")
