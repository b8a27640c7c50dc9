from django.db import transaction

from accounts.access import require_researcher
from accounts.models import User
from processing.jobs.queue import enqueue
from processing.models import Job


@transaction.atomic
def request_demo(*, by: User | None) -> Job:
    """`by` is None for the command, whose demo every admin sees."""
    if by:
        require_researcher(by)
    under_way = Job.objects.filter(kind="demo", requested_by=by, status__in=Job.PENDING)
    return under_way.first() or enqueue("demo", by=by, lane=Job.Lane.CLIPS)
