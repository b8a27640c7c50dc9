"""Which changes to a questionnaire are accepted."""

import pytest
from django.core.exceptions import ValidationError

from evaluation.design.questionnaire import questions_about
from evaluation.design.rewording import checked_questionnaire
from evaluation.paper_questionnaire import paper_questionnaire
from processing.vision.alarms.events import AGITATION, COLLISION

EVENTS = [COLLISION, AGITATION]
TWO_OPTIONS = [["one", "One"], ["two", "Two"]]


def changed(key, /, **fields):
    """The paper's questionnaire with one question changed."""
    values = paper_questionnaire()
    next(question for question in values["questions"] if question["key"] == key).update(fields)
    return values


def without(*keys):
    values = paper_questionnaire()
    values["questions"] = [question for question in values["questions"] if question["key"] not in keys]
    return values


def with_added(**fields):
    values = paper_questionnaire()
    values["questions"].append(
        {"key": "extra", "part": "realism", "kind": "likert", "label": "Extra", "text": "It is so."} | fields
    )
    return values


def stored_question(values, key):
    return next(
        question for question in checked_questionnaire(values, events=EVENTS)["questions"] if question["key"] == key
    )


def refusal(values, events=EVENTS):
    with pytest.raises(ValidationError) as refused:
        checked_questionnaire(values, events=events)
    return " ".join(refused.value.messages)


def test_the_papers_questionnaire_is_stored_as_it_is():
    assert checked_questionnaire(paper_questionnaire(), events=EVENTS) == paper_questionnaire()


def test_a_built_in_item_can_be_reworded():
    assert (
        stored_question(changed("visual_tone", text=" Das Licht wirkt echt. "), "visual_tone")["text"]
        == "Das Licht wirkt echt."
    )


def test_fixed_options_can_be_reworded():
    choices = [["yes", "Ja"], ["no", "Nein"], ["cannot_judge", "Unklar"]]
    assert stored_question(changed("collision_seen", choices=choices), "collision_seen")["choices"] == choices


def test_a_question_about_the_rater_can_have_other_options():
    assert stored_question(changed("age", choices=TWO_OPTIONS), "age")["choices"] == TWO_OPTIONS


@pytest.mark.parametrize(("kind", "choices"), [("likert", []), ("text", []), ("choice", TWO_OPTIONS)])
def test_a_plain_item_can_be_added(kind, choices):
    assert stored_question(with_added(kind=kind, choices=choices), "extra")["kind"] == kind


@pytest.mark.parametrize(
    ("values", "words"),
    [
        pytest.param([], "Input should be a valid dictionary", id="no mapping"),
        pytest.param(paper_questionnaire() | {"scale": ["Yes", "No"]}, "scale.2: Field required.", id="short scale"),
        pytest.param(paper_questionnaire() | {"colour": "red"}, "colour: Extra inputs", id="unknown field"),
        pytest.param(changed("age", text=" "), "questions.0.text: String should have at least 1", id="no text"),
        pytest.param(changed("age", key="My age"), "questions.0.key: String should match", id="bad key"),
        pytest.param(changed("age", kind="slider"), "questions.0.kind: Input should be 'likert'", id="unknown kind"),
    ],
)
def test_it_says_where_values_are_malformed(values, words):
    assert words in refusal(values)


def test_it_refuses_a_key_that_is_used_twice():
    assert refusal(with_added(key="visual_tone")) == "Two questions have the same key."


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("headings", "about, events, realism, alarms, system"),
        ("orientation", "clean_intro, overlay_intro"),
        ("withdrawal", "erase, keep"),
    ],
)
def test_it_refuses_keyed_texts_that_lack_a_key(name, keys):
    values = paper_questionnaire()
    values[name].popitem()
    assert refusal(values) == f"The {name} must have these keys: {keys}."


@pytest.mark.parametrize(
    ("values", "label"),
    [
        pytest.param(without("visual_tone"), "Visual tone", id="removed"),
        pytest.param(without(*questions_about(AGITATION)), "Agitation seen", id="whole event removed"),
        pytest.param(changed("visual_tone", kind="text"), "Visual tone", id="other kind"),
        pytest.param(changed("visual_tone", part="system"), "Visual tone", id="other part"),
        pytest.param(changed("collision_seen", choices=TWO_OPTIONS), "Collision seen", id="other options"),
        pytest.param(changed("collision_onset", follows=None), "Collision onset", id="no follow-up"),
        pytest.param(changed("collision_onset", follows_answers=["no"]), "Collision onset", id="other trigger"),
    ],
)
def test_it_refuses_a_built_in_item_that_is_changed_in_more_than_its_words(values, label):
    assert refusal(values) == f"“{label}” can be reworded, but not removed or given other options."


def test_a_study_need_not_gain_an_event_that_it_did_not_ask_about():
    values = without(*questions_about(AGITATION))
    assert checked_questionnaire(values, events=[COLLISION]) == values


def test_it_refuses_an_event_that_is_added_with_only_some_of_its_questions():
    assert "“Agitation onset” can be reworded" in refusal(without("agitation_onset"), events=[COLLISION])


@pytest.mark.parametrize(
    "fields",
    [{"kind": "moment"}, {"kind": "tick"}, {"part": "playback"}, {"follows": "visual_tone", "follows_answers": [1]}],
    ids=["moment", "tick", "closed part", "follow-up"],
)
def test_it_refuses_an_added_item_that_is_not_plain(fields):
    assert refusal(with_added(**fields)) == "“Extra” must be a plain Likert, choice or text item."


@pytest.mark.parametrize("choices", [[], [["one", "One"]], [["one", "One"], ["one", "Two"]]])
def test_it_refuses_a_choice_without_two_different_options(choices):
    assert refusal(with_added(kind="choice", choices=choices)) == "“Extra” needs at least two different options."
