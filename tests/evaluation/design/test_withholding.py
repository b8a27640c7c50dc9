"""The overview's list of withheld clips agrees with what the video endpoint withholds."""

import pytest

from evaluation.design.withholding import is_withheld, withheld_clips
from processing.models import Run, Video
from tests import factories

UNSIGNED = "they need a new sign-off"
UNSHARED = "they are no longer shared with the person who added them"
DELETED = "their footage or overlay was deleted"


def reasons_for(study):
    """Why the study's only clip is withheld, after checking that both statements of the rule agree."""
    reasons = [reason for reason, clips in withheld_clips(study).items() if clips.exists()]
    clip = study.clips.get()
    assert is_withheld(clip.run, clip.borrowed_by) == bool(reasons)
    return reasons


@pytest.mark.parametrize(
    ("footage", "is_signed_off", "reasons"),
    [
        ("synthetic", False, []),
        ("real", True, []),
        ("real", False, [UNSIGNED]),
        ("blurred", True, []),
        ("blurred", False, [UNSIGNED]),
    ],
)
def test_real_footage_is_withheld_without_a_sign_off(researcher, footage, is_signed_off, reasons):
    study = factories.make_study(researcher, 1)
    Video.objects.update(footage=footage, signed_off_by=researcher if is_signed_off else None)
    assert reasons_for(study) == reasons


@pytest.mark.parametrize("footage", ["synthetic", "real"])
def test_deleted_footage_is_withheld_and_needs_no_sign_off(researcher, footage):
    study = factories.make_study(researcher, 1)
    Video.objects.update(footage=footage, clean="")
    Run.objects.update(overlay="")
    assert reasons_for(study) == [DELETED]


def test_a_clip_without_its_overlay_is_withheld(researcher):
    study = factories.make_study(researcher, 1)
    Run.objects.update(overlay="")
    assert reasons_for(study) == [DELETED]


@pytest.mark.parametrize(("is_still_shared", "reasons"), [(True, []), (False, [UNSHARED])])
def test_a_borrowed_clip_is_withheld_once_its_borrower_cannot_see_it(researcher, colleague, is_still_shared, reasons):
    video = factories.make_video(researcher)
    lending = factories.make_draft(researcher, [video])
    lending.researchers.add(colleague)
    study = factories.make_study(colleague, [video])
    if not is_still_shared:
        lending.researchers.remove(colleague)
    assert reasons_for(study) == reasons
