"""Pose for the stable method: find the patient, stay on her, and run the network only when her pixels change."""

import math
from functools import partial

import numpy as np

from ..video.picture import Picture
from .arms import is_foreign, with_own_arms
from .bed_region import WHOLE_PICTURE, BedRegion
from .bedside import Bedside
from .change import LightMeter, Small
from .crops import Pyramid, Region
from .estimator import PoseEstimator
from .finder import Finder
from .hand_colour import HandColour
from .landmarks import NOSE
from .models import full_landmark_model, model_hash
from .networks import estimate, load_both
from .skeleton import ARRIVAL_SHARE, HANDS, HEAD, UPPER_BODY, Sample, Skeleton
from .track import OBSERVATION, Sight
from .verify import Agreed, body_size, chest, cross_checked, person_in

SAMPLE_SECONDS = 0.062  # the least time between two frames that are looked at, so 10 to 16 a second at any frame rate
FIRST_CHECK_SECONDS, LONGEST_CHECK_SECONDS = 2.0, 10.0  # between checks of a still patient's pose, which grow rarer
MIN_PRESENCE = 0.5
LOST_SECONDS = 0.4
SMALLEST_BODY = 14  # pixels of the small copy; for a smaller patient it is made finer
LONGEST_MEMORY_SECONDS = 10  # after a longer gap in the video, nothing is known of who is where
ADMISSION_SECONDS = 60  # a visitor who stays in one spot this long, with no patient in sight, is the patient


class PatientTracker(PoseEstimator):
    def __init__(self, bed: BedRegion | None) -> None:
        load_both()
        self.model_sha256 = model_hash(full_landmark_model())
        self._bed = bed or WHOLE_PICTURE
        self._last_time = 0.0
        self._start_afresh(0.0)

    def _start_afresh(self, time: float) -> None:
        self._began_at = time  # The other times count from here.
        self._light, self._bedside = LightMeter(), Bedside()
        self._hands = HandColour()
        self._finder: Finder | None = None
        self._opening: Small | None = None
        self._observation = np.zeros((), OBSERVATION)
        self._sampled_at, self._seen_at, self._check_at = -math.inf, 0.0, 0.0
        self._check_seconds = FIRST_CHECK_SECONDS
        self._patient: Skeleton | None = None  # as she was last seen
        self._region: Region | None = None
        self._in_sight = False

    def observe(self, picture: Picture) -> np.ndarray:
        if picture.follows_restart or picture.time - self._last_time > LONGEST_MEMORY_SECONDS:
            self._start_afresh(picture.time)
        self._last_time, time = picture.time, picture.time - self._began_at
        observation = self._observation.copy()
        observation["time"] = picture.time
        observation["sampled"] = time - self._sampled_at >= SAMPLE_SECONDS
        if observation["sampled"]:
            self._sampled_at = time
            pyramid = Pyramid(picture.planes)
            small = self._light.small(pyramid)
            if not small.is_dark:
                self._look(time, pyramid, small)
            self._describe(observation, pyramid.size, is_dark=small.is_dark)
            self._observation = observation
        return observation

    def close(self) -> None:
        """The networks stay loaded for the next video."""

    def _describe(self, observation: np.ndarray, size: tuple[int, int], *, is_dark: bool) -> None:
        patient, (width, height) = self._patient, size
        observation["staff"] = self._bedside.has_staff and not is_dark
        if patient and self._in_sight and not is_dark:
            observation["sight"], observation["moved"] = Sight.SEEN, patient.moved
            observation["points"] = patient.points / (width, height, width, 1)
            observation["body_size"] = patient.size / width
        else:
            observation["sight"] = Sight.DARK if is_dark else Sight.LOST if patient else Sight.NOBODY
            observation["points"], observation["body_size"], observation["moved"] = np.nan, np.nan, False

    def _look(self, time: float, pyramid: Pyramid, small: Small) -> None:
        self._opening = self._opening or small
        self._finder = self._finder or Finder(self._bed, pyramid.size)
        visitors = self._bedside.visitors
        patient = self._patient if self._in_sight else None
        if person := self._bedside.watch(time, pyramid, small, patient, self._is_unknown):
            self._meet(time, person, pyramid, small)
        if self._seen_at == time and self._in_sight:
            return
        if patient and self._region:
            self._follow(time, patient, self._region, pyramid, small)
        if self._seen_at == time and self._in_sight:
            return
        wanted = partial(self._is_in_bed_and_no_visitor, pyramid.size)
        if person := self._finder.look(
            pyramid, wanted, time=time, missing_since=self._seen_at, last=self._region, hint=self.hint
        ):
            self._meet(time, person, pyramid, small)
            return
        for visitor in visitors.present:
            stayed = time - visitor.settled_at >= ADMISSION_SECONDS and self._patient is None
            is_admitted = stayed and self._bed.holds(visitor.body.points[NOSE, :2], pyramid.size)
            if is_admitted and (person := person_in(pyramid, visitor.body.region)):
                self._adopt(time, person, pyramid, small)
                visitors.present = [other for other in visitors.present if other is not visitor]
                return

    def _is_visitor(self, face: np.ndarray) -> bool:
        return any(visitor.has_face_at(face) for visitor in self._bedside.visitors.present)

    def _is_in_bed_and_no_visitor(self, size: tuple[int, int], face: np.ndarray) -> bool:
        return self._bed.holds(face, size) and not self._is_visitor(face)

    def _is_unknown(self, face: np.ndarray) -> bool:
        return not self._is_visitor(face) and not (self._in_sight and self._is_where_patient_was(face))

    def _is_where_patient_was(self, face: np.ndarray) -> bool:
        patient = self._patient
        return bool(patient and np.linalg.norm(face - patient.points[NOSE, :2]) < patient.size)

    def _meet(self, time: float, person: Agreed, pyramid: Pyramid, small: Small) -> None:
        if self._is_patient(time, person, pyramid.size, small):
            self._adopt(time, person, pyramid, small)
        else:
            self._bedside.visitors.add(time, person, small)

    def _is_patient(self, time: float, person: Agreed, size: tuple[int, int], small: Small) -> bool:
        face, known = person.points[NOSE, :2], self._patient
        if self._is_where_patient_was(face):
            return True
        if not self._bed.holds(face, size):
            return False
        if known:
            is_followed = time - self._seen_at < LOST_SECONDS / 2
            was_on_the_move = self._seen_at - known.shifted_at < 1 and not self._bedside.has_staff
            if is_followed or was_on_the_move:
                # Lost on the move, she may be anywhere. Still followed, her pose may just have lagged behind her.
                return was_on_the_move and (not is_followed or _shares_a_chest(person.points, known))
        was_always_there = (
            small.changed_share(self._opening or small, face, body_size(person.points) / 3) < ARRIVAL_SHARE
        )
        return was_always_there or not self._bedside.someone_came_in(time)

    def _adopt(self, time: float, person: Agreed, pyramid: Pyramid, small: Small) -> None:
        while body_size(person.points) * small.scale < SMALLEST_BODY and small.scale < 0.5:
            self._light, self._bedside = LightMeter(2 * self._light.long_side), Bedside()
            self._opening = small = self._light.small(pyramid)
        if not self._bedside.has_staff:
            self._hands.learn(person, pyramid, small.gain)
        self._patient, self._region, self._in_sight = Skeleton(person, Sample(small, small)), person.region, True
        self._seen_at, self._check_at, self._check_seconds = time, time + FIRST_CHECK_SECONDS, FIRST_CHECK_SECONDS

    def _follow(self, time: float, patient: Skeleton, region: Region, pyramid: Pyramid, small: Small) -> None:
        scene = self._bedside.visitors.painted_out(pyramid, small) if self._bedside.has_staff else None
        sample = Sample(small, small.of_retouched(scene.alone) if scene and scene.alone is not pyramid else small)
        stirring = patient.stirring(time, sample)
        if scene:
            for side, part in enumerate(HANDS):
                stirring[part] |= is_foreign(self._hands, side, patient.points, scene)
        is_check_due = time >= self._check_at and not scene and not any(stirring[UPPER_BODY])
        if not any(stirring) and not is_check_due:
            self._seen_at = time
            return

        body = estimate(pyramid, region)
        is_her = body.presence >= MIN_PRESENCE and _shares_a_chest(body.points, patient)
        if is_her or not stirring[HEAD]:  # A face whose pixels have not changed is still there.
            self._seen_at = time
        self._in_sight = time - self._seen_at <= LOST_SECONDS
        if is_her:
            if scene:
                body = with_own_arms(body, region, patient, self._hands, scene)
            else:
                self._hands.learn(body, pyramid, small.gain)
            patient.follow(time, body, sample, stirring, among_staff=scene is not None)
            if any(stirring[UPPER_BODY]):
                self._region = body.region
        if is_check_due:
            self._check_seconds = min(2 * self._check_seconds, LONGEST_CHECK_SECONDS)
            self._check_at = time + self._check_seconds
            if is_her and (person := cross_checked(pyramid, body)).is_person:
                patient.correct(person, sample, stirring)
                self._region = person.region


def _shares_a_chest(points: np.ndarray, patient: Skeleton) -> bool:
    return bool(np.linalg.norm(chest(points) - chest(patient.points)) < patient.size)
