"""Surveying the room with the object detector."""

from ..pose.box import Box
from ..pose.search import views_around
from ..tuning import TUNING
from .bed import Bed
from .objects import Guess, Objects, find_objects, object_network, uncut
from .people import People
from .posture import Posture, posture_in
from .roles import Roles
from .survey_schedule import SurveySchedule
from .view import View


class Surveyor:
    """Tells the bed and the people what the detector finds. Without its weights, it finds only poses."""

    def __init__(self, bed: Bed, people: People, roles: Roles, view: View) -> None:
        self._network = object_network()
        self._bed = bed
        self._people = people
        self._roles = roles
        self._schedule = SurveySchedule(people, view)
        self._looks = 0

    def update(self, view: View) -> None:
        """Surveys the room, if that is due."""
        patient = self._roles.patient
        occasion = self._schedule.occasion(view, patient, is_leaving=self._roles.is_off)
        if occasion is None:
            return
        found = self._look(view, view.pyramid.box)
        self._weigh_beds(view, found)
        self._people.reconcile(view, self._in_the_room(view, found.people), patient=patient)
        if occasion.intrusion and not self._schedule.is_explained(occasion.intrusion, patient):
            self._look_closer(view, occasion.intrusion)
        for person in self._people.in_sight():
            person.note_survey(view)
        self._schedule.note_survey(view, occasion, patient)

    def look_at_bed(self, view: View, area: Box) -> None:
        """Looks at just the bed, in which the detector overlooks a small patient."""
        if area.area < view.pyramid.box.area * TUNING.most_of_picture:
            for guess in self._in_the_room(view, self._look(view, area).people):
                self._people.meet(view, guess)

    def _look(self, view: View, area: Box) -> Objects:
        """What the detector finds. Every other look is in a mirror, so that it does not repeat its mistakes."""
        if self._network is None:
            return Objects([], [])
        self._looks += 1
        return find_objects(self._network, view.pyramid, area, mirrored=self._looks % 2 == 0)

    def _weigh_beds(self, view: View, found: Objects) -> None:
        picture = view.pyramid.box
        boxes = [guess.box for guess in found.people if guess.is_sure]
        people = [(box, posture_in(box)) for box in boxes]
        people += [(person.box, person.posture) for person in self._people.in_sight()]
        beds = [guess for guess in found.beds if _could_be_the_bed(guess, people, picture)]
        is_new_view = view.changed_share(self._schedule.surveyed, picture, boxes) > TUNING.new_view_share
        self._bed.consider(beds, occupant=self._roles.rest, is_new_view=is_new_view)

    def _in_the_room(self, view: View, guesses: list[Guess]) -> list[Guess]:
        """The guesses without people far behind the bed, such as those seen through a window."""
        scale = self._bed.box.length if self._bed.is_known else view.pyramid.box.length / 2
        return [guess for guess in guesses if guess.box.length >= TUNING.background * scale]

    def _look_closer(self, view: View, intrusion: Box) -> None:
        """Looks at just the change, since in the whole room the detector often takes two people for one."""
        picture, patient = view.pyramid.box, self._roles.patient
        column = Box(intrusion.left, 0, intrusion.right, picture.bottom).padded(picture.height / 8).within(picture)
        if patient and column.overlap(patient.box) and column.width < picture.width * TUNING.most_of_picture:
            for guess in self._in_the_room(view, self._look(view, column).people):
                is_on_patient = patient.body and any(map(guess.box.holds, (patient.trunk, patient.face.centre)))
                if guess.box.overlap(intrusion) and not is_on_patient:
                    self._people.meet(view, guess)
        if not self._schedule.is_explained(intrusion, patient):
            self._people.search(view, views_around(intrusion))


def _could_be_the_bed(guess: Guess, people: list[tuple[Box, Posture]], picture: Box) -> bool:
    """Whether a guess is more than a chair, a pillow, someone's clothes, or some furniture at the picture's side."""
    box = guess.box
    lengths = [person.length for person, posture in people if posture is Posture.LYING and box.overlap(person)]
    if box.length < max(TUNING.least_bed * picture.length, TUNING.bed_per_body * max(lengths, default=0)):
        return False
    is_on_someone = any(box.share_in(person) >= TUNING.enclosed_share for person, _ in people)
    whole, middle = uncut(picture), picture.centre[0]
    is_at_side = (box.left < whole.left and box.right < middle) or (box.right > whole.right and box.left > middle)
    return guess.is_sure or not (is_on_someone or is_at_side)
