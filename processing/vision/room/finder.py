"""Searching for the patient's pose. The object detector overlooks many people in bed whom this finds."""

from collections.abc import Iterator

from ..pose.box import Box
from ..pose.crops import Region
from ..pose.search import views_around, views_of
from ..pose.timer import BackingOff
from ..pose.verify import person_in
from ..tuning import TUNING
from .people import People
from .person import Person
from .view import View

VIEWS_A_LOOK = 2


class PatientFinder:
    """Searches thoroughly at first, and then a few views at a time, ever more rarely while nothing changes."""

    def __init__(self, people: People, view: View) -> None:
        self._people = people
        self._timer = BackingOff(view.time, 2 * TUNING.sample_seconds)
        self._searched = view.coarse
        self._searched_at = view.time
        self._views_tried = 0
        self._last: Region | None = None

    def note_loss(self, time: float, region: Region) -> None:
        """Starts to search eagerly for a pose that was last seen in this region."""
        self._last = region
        self._timer.restart(time - 2 * TUNING.sample_seconds)

    def first_look(self, view: View, area: Box, *, is_bed: bool) -> Iterator[Person]:
        """Each person in the area who is not yet followed. The search goes only as far as the caller reads."""
        # A patient fills much of her bed, so there the closest views can wait.
        views = (region for region in views_of(area) if not is_bed or region.side >= area.length / 2)
        while person := self._people.search(view, views):
            yield person

    def look(self, view: View, area: Box, patient: Person | None) -> None:
        """Looks for the pose of a patient who has none, and for a patient in the area, if a look is due."""
        is_rested = view.time - self._searched_at >= TUNING.survey_seconds
        has_changed = is_rested and view.changed_share(self._searched, area) > TUNING.intrusion_share
        if not has_changed and not self._timer.is_due(view.time):
            return
        self._timer.put_off(view.time)
        self._searched = view.coarse
        self._searched_at = view.time
        views = []
        if patient and patient.body is None:
            if self._last and (body := person_in(view.pyramid, self._last)) and self._people.is_new_pose(body):
                self._people.take(view, body)
            if patient.body:
                return
            views = views_around(patient.box)
        everywhere = views_of(area)
        views += [everywhere[(self._views_tried + step) % len(everywhere)] for step in range(VIEWS_A_LOOK)]
        self._views_tried += VIEWS_A_LOOK
        self._people.search(view, views)
