"""Everyone in the room, and keeping each the same person from one survey to the next."""

from collections.abc import Iterable

import numpy as np

from ..pose.box import Box
from ..pose.change import Thumbnail
from ..pose.crops import Region
from ..pose.landmarks import NOSE
from ..pose.networks import Body
from ..pose.search import people_in, standing_in, views_around
from ..pose.verify import chest, cross_checked
from ..tuning import TUNING
from .objects import Guess
from .person import Person, box_of
from .posture import Posture, posture_of
from .view import View


class People:
    """Those who are `present`. Nobody appears from nowhere: a new box is first offered to whoever has gone missing."""

    def __init__(self, opening: Thumbnail) -> None:
        self.present: list[Person] = []
        self.may_have_come_in = False  # whether anything has yet come in from the picture's edge
        self._opening = opening

    def in_sight(self, *, but: Person | None = None) -> list[Person]:
        """Those whose place is known."""
        return [person for person in self.present if person.is_in_sight and person is not but]

    def follow(self, view: View, *, but: Person | None) -> None:
        """Follows each pose, but not that of someone who came in and whose place looks as it did before she did."""
        for person in self.in_sight(but=but):
            person.follow(view, self.in_sight(but=person))
            if self._is_empty(view, person):
                person.body = None

    def reconcile(self, view: View, guesses: list[Guess], *, patient: Person | None) -> None:
        """Gives each of a survey's boxes to someone known or to a newcomer, and lets go of those who have left."""
        spare, missing = self._match(view, guesses)
        missing = [person for person in missing if not _has_real_pose(view, person)]
        sure = [guess.box for guess in guesses if guess.is_sure]
        moved = [person for person in missing if person.has_vacated(view, sure)]
        for guess in spare:
            if self._is_repeat(guess, among=[person for person in self.in_sight() if person not in missing]):
                continue
            nearby = [person for person in moved if person.could_have_reached(view.time, guess.box)]
            if nearby and (guess.is_sure or patient in nearby) and not self._is_around_someone(guess.box):
                mover = min(nearby, key=lambda person: float(np.linalg.norm(person.centre - guess.box.centre)))
                moved.remove(mover)
                missing.remove(mover)
                self._move(view, mover, guess.box)
            else:
                self.meet(view, guess)
        self._let_go(view, missing, patient=patient, has_patient_moved=patient in moved)

    def meet(self, view: View, guess: Guess) -> None:
        """Gives a box that is no one's to someone just lost, or else to a newcomer if it is sure or has a pose."""
        if self._is_repeat(guess, among=self.in_sight()):
            return
        stands_alone = guess.is_sure and not self._is_around_someone(guess.box)
        lost = (person for person in self.present if not person.is_in_sight)
        mover = next((person for person in lost if person.could_have_reached(view.time, guess.box)), None)
        if mover and stands_alone:
            self._move(view, mover, guess.box)
        elif body := self._body_in(view, guess.box):
            self.take(view, body)
        elif stands_alone:
            self._add(view, guess.box, None)

    def search(self, view: View, regions: Iterable[Region]) -> Person | None:
        """The first person in these regions whose pose was not being followed, whether she is known or new."""
        body = next(filter(self.is_new_pose, people_in(view.pyramid, regions, self._is_new_face)), None)
        return self.take(view, body) if body else None

    def take(self, view: View, body: Body) -> Person:
        """Gives a pose that was found by itself to whoever is known there without one, or else to a new person."""
        box = box_of(body).within(view.pyramid.box)
        for person in sorted(self.present, key=lambda person: -box.overlap(person.box)):
            if person.body is None:
                is_there = max(box.share_in(person.box), person.box.share_in(box)) >= TUNING.same_person
                is_there &= not (person.posture is Posture.LYING and posture_of(body) is Posture.STANDING)
                if is_there or (person.has_vacated(view, [box]) and person.could_have_reached(view.time, box)):
                    person.place(view, box, body)
                    return person
        return self._add(view, box, body)

    def _let_go(self, view: View, missing: list[Person], *, patient: Person | None, has_patient_moved: bool) -> None:
        """Loses sight of those whom a survey did not find, and forgets staff who have been out of sight a while."""
        for person in missing:
            if person is patient:
                # If she has not left her place she is still in it, though someone or something may hide her.
                if has_patient_moved:
                    person.lose_sight()
            elif person.was_missed or self._is_empty(view, person):
                person.lose_sight()
            elif person.has_stirred(view):
                person.body = None
        for person in self.present:
            person.was_missed = person in missing and person is not patient and person.body is None
        self.present = [
            person
            for person in self.present
            if person.is_in_sight or person is patient or view.time - person.seen_at < TUNING.missing_seconds
        ]

    def _is_empty(self, view: View, person: Person) -> bool:
        """Whether she came in, and her place looks as it did before that."""
        return person.came_in and view.changed_share(self._opening, person.box) < TUNING.stir_share

    def _match(self, view: View, guesses: list[Guess]) -> tuple[list[Guess], list[Person]]:
        """Pairs boxes with the people whom they lie on, the best fit first. Returns what is left of each."""
        spare, missing = list(guesses), list(self.present)
        pairs = [(guess, person) for guess in guesses for person in missing if person.may_fill(guess.box)]
        for guess, person in sorted(pairs, key=lambda pair: -pair[0].score * pair[0].box.overlap(pair[1].box)):
            if guess in spare and person in missing:
                spare.remove(guess)
                missing.remove(person)
                if person.body is None:
                    self._move(view, person, guess.box)
        return spare, missing

    def _is_repeat(self, guess: Guess, *, among: list[Person]) -> bool:
        """Whether a box is a second one on someone, on a part of her such as her legs, or on her and a neighbour."""
        most_covered = TUNING.enclosed_share if guess.is_sure else TUNING.same_person
        return any(
            guess.box.share_in(person.box) >= most_covered
            or guess.box.overlap(person.box) >= TUNING.same_person
            or (not guess.is_sure and person.may_fill(guess.box))
            for person in among
        )

    def _is_around_someone(self, box: Box) -> bool:
        """Whether a box holds a face and a trunk that are being followed, which no one in front of them would allow."""
        return any(other.body and box.holds(other.trunk) and box.holds(other.face.centre) for other in self.present)

    def _move(self, view: View, person: Person, box: Box) -> None:
        person.body = None
        person.place(view, box, self._body_in(view, box))

    def _add(self, view: View, box: Box, body: Body | None) -> Person:
        person = Person(view, box, body)
        # A patient who is found only once she stirs has changed her pixels too, but shows no other sign of arriving.
        is_on_the_way = view.is_at_edge(box) or person.posture not in (Posture.LYING, Posture.SITTING)
        is_new_here = view.changed_share(self._opening, box) > TUNING.arrival_share
        person.came_in = is_new_here and (bool(self.present) or (self.may_have_come_in and is_on_the_way))
        self.present.append(person)
        return person

    def _body_in(self, view: View, box: Box) -> Body | None:
        """The pose of whoever fills the box, if it can be found."""

        def is_wanted(face: np.ndarray) -> bool:
            return box.padded(box.length / 10).holds(face) and self._is_new_face(face)

        def fills_box(body: Body) -> bool:
            is_large_enough = box_of(body).area > box.area * TUNING.same_person / 2
            return is_large_enough and box.holds(chest(body.points)) and self.is_new_pose(body)

        body = standing_in(view.pyramid, box)
        if body and is_wanted(body.points[NOSE, :2]) and fills_box(body):
            return body
        return next(filter(fills_box, people_in(view.pyramid, views_around(box), is_wanted)), None)

    def _is_new_face(self, face: np.ndarray) -> bool:
        return not any(person.has_face_at(face) for person in self.present)

    def is_new_pose(self, body: Body) -> bool:
        """Whether a pose is not just another reading of someone whose pose is followed."""
        return not any(person.is_read_again_as(body) for person in self.present)


def _has_real_pose(view: View, person: Person) -> bool:
    """Whether a pose that the detector did not confirm holds up. It overlooks many people who are lying down."""
    return person.body is not None and cross_checked(view.pyramid, person.body).is_person
