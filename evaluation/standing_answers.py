"""The answers that count, for the report, its files and the API alike."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from .models import Answer, Study
from .paper_questionnaire import PAPER_QUESTIONNAIRE
from .questionnaire import WILL_NOT_PLAY


def standing_answers(studies: QuerySet[Study] | list[Study]) -> QuerySet[Answer]:
    """Without those that a rater cleared, or that a later answer of hers made moot.

    A reason is moot once she agrees with the alarm after all, and everything about a clip once it will not play.
    """
    answers = Answer.objects.filter(step__participant__study__in=studies, value__isnull=False)
    answers = answers.filter(Q(step__would_not_play=False) | Q(question=WILL_NOT_PLAY))
    # Only the paper's items can follow another, and no study can change how they do.
    for question in PAPER_QUESTIONNAIRE.questions:
        if question.follows:
            calls_for_it = Q(*(("value", answer) for answer in question.follows_answers), _connector=Q.OR)
            parent = Answer.objects.filter(calls_for_it, step=OuterRef("step"), question=question.follows)
            answers = answers.filter(~Q(question=question.key) | Exists(parent))
    return answers
