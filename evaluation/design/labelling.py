"""Where a study's reference labels come from. Once a rater has begun, that changes only on request."""

from typing import NamedTuple

from django.db import transaction

from accounts.audit import record
from accounts.models import User

from ..models import Study
from .locking import locked_for

USUAL_QUORUM = 3


class Labelling(NamedTuple):
    """How a study decides whether an event happened in a clip."""

    source: str  # one of Study.LabelSource
    quorum: int  # the fewest votes that decide a clip


def labelling_of(study: Study) -> Labelling:
    """The labelling that the study has stored or, before its first rater consents, the one it would store now."""
    if study.label_source and study.quorum:
        return Labelling(study.label_source, study.quorum)
    source = Study.LabelSource.IMPORTED if clips_with_imported_labels(study) else Study.LabelSource.RATERS
    return Labelling(source.value, usual_quorum(study))


def usual_quorum(study: Study) -> int:
    """The default quorum: three, or all the raters that a clip can have if those are fewer."""
    raters = study.raters_per_clip or study.participants.filter(withdrawn_at=None).count()
    return min(USUAL_QUORUM, raters or USUAL_QUORUM)


def clips_with_imported_labels(study: Study) -> int:
    """How many of the study's clips have an imported label for one of its events."""
    keys = [event.key for event in study.instrument.events]
    return study.clips.filter(run__video__labels__has_any_keys=keys).count()


def settle_labelling(study: Study) -> None:
    """Stores the present labelling, so that no later rater or answer changes it. The caller holds the study's lock."""
    study.label_source, study.quorum = labelling_of(study)
    study.save(update_fields=["label_source", "quorum"])


@transaction.atomic
def choose_labelling(*, by: User, study: Study, source: str, quorum: int) -> None:
    """Stores a researcher's choice of label source and quorum, whatever the study's status. Refuses an outsider."""
    study = locked_for(by, study)
    study.label_source, study.quorum = source, quorum
    study.save(update_fields=["label_source", "quorum"])
    record(by, "chose labels", study, f"{source}, quorum {quorum}")
