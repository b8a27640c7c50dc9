"""Builds studies whose figures are known in advance."""

import random

from django.utils import timezone

from analytics.models import RobustnessAnalysis
from evaluation.models import Answer
from processing.vision.alarms.events import EVENTS
from tests import factories
from tests.factories import answer

# Each clip's verdict and label. The system gets five right, and cannot see three.
TEN_CLIPS = [
    *[("alarm", True)] * 3,
    *[("quiet", False)] * 2,
    ("alarm", False),
    ("quiet", True),
    ("unobservable", True),
    *[("unobservable", False)] * 2,
]
# The cell of each of the paper's 63 clips.
PAPER_CELLS = {
    "collision": ["tp"] * 24 + ["fp"] + ["tn"] * 38,
    "agitation": ["tn"] * 38 + ["tp"] * 16 + ["fp"] * 2 + ["fn"] * 7,
}
# Each is a formula to a spreadsheet, and the name is markup to Typst and to a browser as well.
AWKWARD_NAME = "=1+1 #emph[중환자실] <b>réa</b>"
AWKWARD_SUGGESTION = "=HYPERLINK() 알람이 늦어요"


def labelled_videos(owner, clips, **fields):
    """A video for each pair of a verdict and an imported label, which both events share."""
    return [
        factories.make_video(
            owner, collision=verdict, agitation=verdict, labels={"collision": label, "agitation": label}, **fields
        )
        for verdict, label in clips
    ]


def variants_with(verdicts):
    """The stored variants of an analysis in which every variation gives these verdicts."""
    letters = dict.fromkeys(EVENTS, "".join(verdict[0] for verdict in verdicts))
    groups = [("baseline", 0.3), ("radii", 0.3), ("Fold", 0.3), ("curve", 0.1), ("curve", 0.9)]
    return [
        {"group": group, "name": group, "thresholds": dict.fromkeys(letters, threshold), "verdicts": letters}
        for group, threshold in groups
    ]


def add_finished_analysis(study, profile_name, verdicts):
    """Gives the study a robustness analysis in which every variation gives these verdicts."""
    return RobustnessAnalysis.objects.create(study=study, profile_name=profile_name, variants=variants_with(verdicts))


def make_tied_study(owner):
    """Four clips and two blind raters, who mark onsets at 3 and 3.5 seconds. For collision:

    1. alarm from 4 seconds, and both say yes
    2. quiet, and they are tied
    3. unobservable, and both say yes
    4. alarm, and both say yes but then that the clip will not play
    """
    verdicts = ("alarm", "quiet", "unobservable", "alarm")
    videos = [factories.make_video(owner, collision=verdict) for verdict in verdicts]
    study = factories.make_study(owner, videos, protocol="blind_first")
    for votes, onset in [(["yes", "yes", "yes", "yes"], 3.0), (["yes", "no", "yes", "yes"], 3.5)]:
        for step in factories.make_rater(study).steps.filter(stage="clean"):
            answer(step, collision_seen=votes[step.clip.number - 1], collision_onset=onset)
            if step.clip.number == 4:
                answer(step, will_not_play=True)
    return study


def make_study_with_shared_clips(owner):
    """30 clips, each of which goes to three of nine raters. They differ in leniency, and each sees two clips twice."""
    videos = labelled_videos(owner, [("alarm", True), ("quiet", False)] * 15)
    study = factories.make_study(owner, videos, raters_per_clip=3, repeats=2)
    chance = random.Random(1)
    for rater in range(9):
        for step in factories.make_rater(study).steps.filter(stage="overlay"):
            rating = 1 + step.clip.number % 3 + rater % 3 + chance.choice([-1, 0, 0, 1])
            answer(step, visual_tone=min(5, max(1, rating)))
    return study


def make_paper_study(owner):
    """The paper's 63 clips and 9 raters, of whom two disagree on every clip, and one has not finished."""
    videos = []
    for place in range(63):
        verdicts = {event: "alarm" if _fired(cells[place]) else "quiet" for event, cells in PAPER_CELLS.items()}
        videos.append(factories.make_video(owner, **verdicts))
    study = factories.make_study(owner, videos)
    study.name = AWKWARD_NAME
    study.save()
    answers = []
    for rater in range(9):
        steps = factories.make_rater(study).steps
        answer(steps.get(stage="about"), gender="option_3")
        answer(steps.get(stage="system"), usefulness=3 + rater % 2, system_suggestion=AWKWARD_SUGGESTION)
        clips_rated = 30 if rater == 8 else 63
        for step in steps.filter(stage="overlay").select_related("clip")[:clips_rated]:
            for question, value in _paper_answers(rater, step.clip.number).items():
                answers.append(Answer(step=step, question=question, value=value, given_at=timezone.now()))
    Answer.objects.bulk_create(answers)
    return study


def _paper_answers(rater, clip):
    values = {"visual_tone": 3 + clip % 2 + (rater * clip % 5 == 0)}
    dissents = rater < 2
    for event, cells in PAPER_CELLS.items():
        cell = cells[clip - 1]
        alarm_is_wrong = cell in ("fp", "fn")
        if alarm_is_wrong != dissents:
            values[f"{event}_alarm"] = 1
            values[f"{event}_reason"] = "unnecessary" if _fired(cell) else "missed"
        else:
            values[f"{event}_alarm"] = 4 + rater * clip % 2
    return values


def _fired(cell):
    return cell in ("tp", "fp")
