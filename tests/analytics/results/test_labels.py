"""Reference labels from the raters' votes, and a researcher's decision where they have no majority."""

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from analytics.models import Adjudication
from analytics.results.labels import adjudicate
from analytics.results.study import current_report
from evaluation.design.labelling import choose_labelling
from tests import factories
from tests.factories import answer

AGREED, TIED, WITHOUT_VOTES = 1, 2, 4  # the numbers of the clips in `tied_study`


def decide(study, number, label, *, event="collision", by=None):
    adjudicate(by=by or study.researchers.get(), clip=study.clips.get(number=number), event=event, label=label)


def label_of(study, number, event="collision"):
    judgement = current_report(study).results.clips[number - 1].judgements[event]
    return judgement.label, judgement.basis


def test_a_clip_has_a_label_only_with_a_majority(tied_study):
    assert current_report(tied_study).results.alarms["collision"].bases == {"majority": 2, "no_quorum": 1, "tie": 1}
    assert label_of(tied_study, TIED) == (None, "tie")


@pytest.mark.parametrize("label", [True, False])
@pytest.mark.parametrize("number", [TIED, WITHOUT_VOTES], ids=["tie", "too few votes"])
def test_a_decision_counts_without_a_majority(tied_study, number, label):
    decide(tied_study, number, label)
    assert label_of(tied_study, number) == (label, "adjudicated")


def test_a_decision_does_not_overrule_a_majority(tied_study):
    decide(tied_study, AGREED, False)
    assert label_of(tied_study, AGREED) == (True, "majority")


def test_a_decision_stops_counting_once_a_further_rater_breaks_the_tie(tied_study):
    decide(tied_study, TIED, True)
    answer(factories.make_rater(tied_study).steps.get(stage="clean", clip__number=TIED), collision_seen="no")
    assert label_of(tied_study, TIED) == (False, "majority")


def test_a_decision_does_not_stand_in_for_an_imported_label(tied_study, researcher):
    decide(tied_study, TIED, True)
    choose_labelling(by=researcher, study=tied_study, source="imported", quorum=2)
    tied_study.refresh_from_db()
    assert label_of(tied_study, TIED) == (None, "missing")


def test_a_decision_is_about_one_event_of_one_clip(tied_study):
    decide(tied_study, TIED, True)
    assert label_of(tied_study, TIED, "agitation") == (None, "no_quorum")
    assert label_of(tied_study, WITHOUT_VOTES) == (None, "no_quorum")


def test_a_second_decision_replaces_the_first(tied_study):
    decide(tied_study, TIED, True)
    decide(tied_study, TIED, False)
    assert label_of(tied_study, TIED) == (False, "adjudicated")


def test_undoing_a_decision_restores_the_tie_and_leaves_the_other_event_decided(tied_study):
    decide(tied_study, TIED, True)
    decide(tied_study, TIED, False, event="agitation")
    decide(tied_study, TIED, None)
    assert label_of(tied_study, TIED) == (None, "tie")
    assert label_of(tied_study, TIED, "agitation") == (False, "adjudicated")


def test_it_refuses_a_decision_on_an_unknown_event(tied_study):
    with pytest.raises(ValidationError, match="There is no such alarm"):
        decide(tied_study, TIED, True, event="fall")
    assert not Adjudication.objects.exists()


@pytest.mark.parametrize("label", [False, None], ids=["change", "undo"])
def test_it_refuses_a_researcher_from_outside_the_study(tied_study, label):
    decide(tied_study, TIED, True)
    with pytest.raises(PermissionDenied):
        decide(tied_study, TIED, label, by=factories.make_user())
    assert label_of(tied_study, TIED) == (True, "adjudicated")
