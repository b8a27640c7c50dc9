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
from .view import View


class People:
    """Those who are `present`. Nobody appears from nowhere: a new box is first offered to whoever has gone missing."""

    def __init__(self, opening: Thumbnail) -> None:
        self.present: list[Person] = []
        self.may_have_come_in = False  # whether anything has yet come in from the picture's edge
        self._opening = opening

    def apart_from(self, person: Person | None) -> list[Person]:
        """The others who are in sight."""
        return [other for other in self.present if other is not person and other.is_in_sight]

    def follow(self, view: View, *, but: Person | None) -> None:
        """Follows each pose, and lets go of anyone who came in and whose place looks as it did before."""
        for person in self.apart_from(but):
            person.follow(view, self.apart_from(person))
            if person.has_arrived and person.came_later and view.changed_share(self._opening, person.box) < TUNING.stir_share:
                person.is_in_sight = False
                person.body = None

    def reconcile(self, view: View, guesses: list[Guess], *, patient: Person | None) -> None:
        """Gives each of a survey's boxes to someone known or to a newcomer, and lets go of those who have left."""
        guesses = _without_repeats(guesses)
        boxes = [guess.box for guess in guesses if guess.score >= TUNING.sure_score]
        missing = list(self.present)
        spare = []
        for guess in guesses:
            spare.append(guess)
        pairs = [(guess, person) for guess in guesses for person in missing if person.may_fill(guess.box)]
        for guess, person in sorted(pairs, key=lambda pair: -pair[0].box.overlap(pair[1].box)):
            if guess in spare and person in missing:
                spare.remove(guess)
                missing.remove(person)
                if person.body is None:
                    self._move(view, person, guess.box)
        missing = [person for person in missing if not _still_has_pose(view, person)]
        moved = [person for person in missing if _has_vacated(view, person, boxes)]
        for guess in spare:
            nearby = [person for person in moved if _could_have_reached(view.time, person, guess.box)]
            mover = min(nearby, key=lambda person: np.linalg.norm(person.centre - guess.box.centre), default=None)
            if mover:
                moved.remove(mover)
                missing.remove(mover)
                self._move(view, mover, guess.box)
            else:
                self._meet(view, guess)
        for person in missing:
            is_hidden = person is patient and person not in moved
            person.is_in_sight &= is_hidden or (person.body is not None and not person.has_stirred(view))
            if not person.is_in_sight:
                person.body = None
        self.present = [
            person
            for person in self.present
            if person.is_in_sight or person is patient or view.time - person.seen_at < TUNING.first_check_seconds
        ]

    def search(self, view: View, regions: Iterable[Region]) -> Person | None:
        """The first person in these regions whose pose was not being followed, whether she is known or new."""
        body = next(people_in(view.pyramid, regions, self._is_unfollowed), None)
        return self.take(view, body) if body else None

    def take(self, view: View, body: Body) -> Person:
        """Gives a pose that was found by itself to whoever is known there without one, or else to a new person."""
        box = box_of(body).within(view.pyramid.box)
        for person in self.present:
            is_there = max(box.share_in(person.box), person.box.share_in(box)) >= TUNING.same_person
            if person.body is None and (is_there or _has_gone_to(view, person, box)):
                person.place(view, box, body)
                return person
        return self._add(view, box, body)

    def _move(self, view: View, person: Person, box: Box) -> None:
        person.body = None
        person.place(view, box, self._body_in(view, box))

    def _meet(self, view: View, guess: Guess) -> None:
        # The detector often puts a second box on a part of someone, such as her legs.
        covered = max((guess.box.share_in(person.box) for person in self.apart_from(None)), default=0)
        is_repeat = covered >= TUNING.sure_score or any(guess.box.overlap(person.box) >= TUNING.same_person for person in self.apart_from(None))
        if is_repeat or (covered >= TUNING.same_person and guess.score < TUNING.sure_score):
            return
        body = self._body_in(view, guess.box)
        if body or guess.score >= TUNING.sure_score:
            self._add(view, guess.box, body)

    def _add(self, view: View, box: Box, body: Body | None) -> Person:
        is_new_here = view.changed_share(self._opening, box) > TUNING.arrival_share
        person = Person(view, box, body, has_arrived=is_new_here and (self.may_have_come_in or bool(self.present)))
        person.came_later = is_new_here
        self.present.append(person)
        return person

    def _body_in(self, view: View, box: Box) -> Body | None:
        """The pose of whoever fills the box, if it can be found."""

        def is_wanted(face: np.ndarray) -> bool:
            return box.padded(0.1 * box.length).holds(face) and self._is_unfollowed(face)

        def fills_box(body: Body) -> bool:
            return box.holds(chest(body.points)) and box_of(body).area > TUNING.least_score * box.area

        body = standing_in(view.pyramid, box)
        if body and is_wanted(body.points[NOSE, :2]) and fills_box(body):
            return body
        return next(filter(fills_box, people_in(view.pyramid, views_around(box), is_wanted)), None)

    def _is_unfollowed(self, face: np.ndarray) -> bool:
        return not any(person.has_face_at(face) for person in self.present)


def _without_repeats(guesses: list[Guess]) -> list[Guess]:
    """The guesses, surest first, without those that lie mostly in a surer one and are not sure themselves."""
    kept: list[Guess] = []
    for guess in guesses:
        is_doubtful = guess.score < TUNING.sure_score
        if not any(
            guess.box.overlap(other.box) >= TUNING.same_person
            or (is_doubtful and other.box.share_in(guess.box) >= TUNING.same_person)
            for other in kept
        ):
            kept.append(guess)
    return kept


def _still_has_pose(view: View, person: Person) -> bool:
    """Whether a pose that the detector did not confirm is real. It overlooks many people who are lying down."""
    return person.body is not None and cross_checked(view.pyramid, person.body).is_person


def _has_vacated(view: View, person: Person, people: list[Box]) -> bool:
    """Whether her place has changed other than by someone's standing in front of it."""
    thumbnail, box = person.anchor
    return view.changed_share(thumbnail, box, people) > TUNING.arrival_share / 2


def _has_gone_to(view: View, person: Person, box: Box) -> bool:
    return _has_vacated(view, person, [box]) and _could_have_reached(view.time, person, box)


def _could_have_reached(time: float, person: Person, box: Box) -> bool:
    is_recent = time - person.seen_at < 2 * TUNING.first_check_seconds
    distance = np.linalg.norm(box.centre - person.box.centre)
    return is_recent and bool(distance < 2 * max(box.length, person.box.length))
