"""The ethics packet says what is true of this study, on this site."""

import pytest
from django.utils.html import strip_tags

from evaluation.design import studies
from tests import factories


@pytest.fixture
def packet(signed_in):
    return lambda study: " ".join(strip_tags(signed_in.get(f"/studies/{study.pk}/packet/").text).split())


def test_a_synthetic_study_on_one_machine_has_no_real_person_and_no_mail(packet, researcher):
    text = packet(factories.make_draft(researcher))
    assert "No clip shows a real person." in text
    assert "mail server" not in text


def test_a_real_practice_clip_is_declared(packet, researcher):
    practice = factories.make_video(researcher, footage="real", signed_off_by=researcher)
    text = packet(factories.make_draft(researcher, practice_run_id=practice.latest_run_id))
    assert "Real people are in the practice clip." in text
    assert "No clip shows a real person" not in text


@pytest.mark.parametrize(
    ("setting", "value", "words"),
    [("SMTP_HOST", "mail.example.org", "the mail server mail.example.org"), ("S3_BUCKET", "videos", "Amazon S3")],
)
def test_another_service_is_declared(packet, researcher, settings, setting, value, words):
    study = factories.make_draft(researcher)
    setattr(settings, setting, value)
    assert words in packet(study)
    assert "Nothing is sent to a third party" not in packet(study)


@pytest.mark.parametrize("protocol", ["blind_first", "overlay_only"])
@pytest.mark.parametrize("sharing", [{}, {"raters_per_clip": 1, "expected_raters": 2}])
def test_repeats_and_showings_are_those_that_a_rater_gets(packet, researcher, protocol, sharing):
    study = factories.make_study(researcher, 4, repeats=9, protocol=protocol, **sharing)
    steps = factories.make_rater(study).steps.exclude(clip=None)
    assert f"{steps.filter(stage='overlay', is_repeat=True).count()} of her clips come a second time" in packet(study)
    assert f"{steps.count()} showings in all" in packet(study)


def test_hints_and_the_practice_are_printed(packet, researcher):
    study = factories.make_draft(researcher)
    questionnaire = study.instrument.model_dump()
    questionnaire["questions"][0]["hint"] = "Round it down."
    questionnaire["orientation"]["clean_intro"] = "Take your time."
    text = packet(studies.change_study(by=researcher, study=study, questionnaire=questionnaire))
    assert all(words in text for words in ("Round it down.", "Take your time.", "tries the questions on a drawn clip"))
