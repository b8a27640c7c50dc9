"""Search and filters, shared by the library page and the API."""

import django_filters

from .models import Job, Verdict, Video


class VideoFilter(django_filters.FilterSet):
    search = django_filters.CharFilter("name", "icontains", label="Search")
    status = django_filters.ChoiceFilter(
        "latest_job__status", choices=Job.Status.choices, label="Status", empty_label="Any"
    )
    collision = django_filters.ChoiceFilter(
        "latest_run__collision", choices=Verdict.choices, label="Collision", empty_label="Any"
    )
    agitation = django_filters.ChoiceFilter(
        "latest_run__agitation", choices=Verdict.choices, label="Agitation", empty_label="Any"
    )

    class Meta:
        model = Video
        fields = ["search", "status", "collision", "agitation"]
