"""What each kind of question accepts, whether a step needs it, and how it is shown."""

from types import SimpleNamespace

import pytest
from django.template.loader import render_to_string

from evaluation.design.question_kinds import LIKERT, QUESTION_KINDS, Summary, kind_named
from evaluation.design.questionnaire import Question
from evaluation.models import Study
from tests.markup import tight

CHOICES = (("yes", "Yes"), ("no", "No"))
CLIP_SECONDS = 6

ACCEPTED = {
    "likert": [1, 3, 5, "cannot_judge"],
    "choice": ["yes", "no"],
    "text": ["", "Too dark.", "조명 🙂", "x" * 5000],
    "moment": [0, 3.9, 6, 6.5],
    "tick": [True],
}
REFUSED = {
    "likert": [0, 6, "4", 4.0, 4.5, True, [4]],
    "choice": ["Yes", "maybe", "", 0, True, ["yes"]],
    "text": ["x" * 5001, "a\x00b", "\ud800", 4, ["words"]],
    "moment": [-0.1, 6.6, "3", True, float("nan"), float("inf"), [3]],
    "tick": [False, 1, "on"],
}
IS_REQUIRED = {"likert": True, "choice": True, "text": False, "moment": False, "tick": False}
INPUTS = {
    "likert": ['name="item" value="1"', 'aria-label="5, Strongly agree"', 'name="item" value="cannot_judge"'],
    "choice": ['name="item" value="yes"><span>Yes</span>', 'name="item" value="no"><span>No</span>'],
    "text": ['<textarea name="item"', 'maxlength="5000"'],
    "moment": ['data-mark="item"', 'data-clear="item"'],
    "tick": ['<input type="checkbox" name="item">Is it so?'],
}


def cases(values_by_kind):
    return [
        pytest.param(kind, value, id=f"{kind}-{value!a:.20}")
        for kind in QUESTION_KINDS
        for value in values_by_kind[kind]
    ]


def question_of(kind):
    return Question(key="item", part="realism", kind=kind, label="Item", text="Is it so?", choices=CHOICES)


@pytest.mark.parametrize(("kind", "value"), cases(ACCEPTED))
def test_it_accepts(kind, value):
    assert kind_named(kind).accepts(value, choices=CHOICES, clip_seconds=CLIP_SECONDS)


@pytest.mark.parametrize(("kind", "value"), cases(REFUSED))
def test_it_refuses(kind, value):
    assert not kind_named(kind).accepts(value, choices=CHOICES, clip_seconds=CLIP_SECONDS)


@pytest.mark.parametrize("kind", QUESTION_KINDS)
def test_a_step_lacks_its_answer_only_if_it_is_required(kind):
    assert question_of(kind).lacks_answer({}) == IS_REQUIRED[kind]


@pytest.mark.parametrize("kind", QUESTION_KINDS)
def test_a_step_does_not_lack_an_answer_that_it_has(kind):
    assert not question_of(kind).lacks_answer({"item": ACCEPTED[kind][0]})


@pytest.mark.parametrize("kind", QUESTION_KINDS)
def test_it_renders_its_inputs(kind):
    html = render_to_string("rating/question.html", {"question": question_of(kind), "study": Study()})
    page = tight(SimpleNamespace(text=html))
    assert [markup for markup in [f'class="question {kind}"', *INPUTS[kind]] if markup not in page] == []
    assert ("data-required" in page) == IS_REQUIRED[kind]


@pytest.mark.parametrize(
    ("kind", "codes"),
    [
        ("likert", "1 = a; 2 = b; 3 = c; 4 = d; 5 = e; cannot_judge = missing"),
        ("choice", "yes = Yes; no = No"),
        ("moment", "seconds"),
        ("text", ""),
        ("tick", ""),
    ],
)
def test_it_explains_its_values_for_the_codebook(kind, codes):
    assert kind_named(kind).codes(choices=CHOICES, scale="abcde") == codes


@pytest.mark.parametrize("kind", QUESTION_KINDS)
def test_it_is_stored_as_its_key(kind):
    assert question_of(kind).model_dump(mode="json")["kind"] == kind


@pytest.mark.parametrize("key", ["slider", "Likert", "", None, ["likert"]])
def test_an_unknown_kind_is_refused_with_a_list_of_the_known(key):
    with pytest.raises(ValueError, match="'likert', 'choice', 'text', 'moment' or 'tick'"):
        kind_named(key)


@pytest.mark.parametrize("kind", [kind for kind in QUESTION_KINDS.values() if kind.summary is Summary.RATINGS], ids=str)
def test_a_kind_that_is_summed_up_as_ratings_takes_just_the_numbers_of_the_scale(kind):
    numbers = [half / 2 if half % 2 else half // 2 for half in range(-20, 202)]
    assert tuple(number for number in numbers if kind.accepts(number, choices=(), clip_seconds=0)) == LIKERT
