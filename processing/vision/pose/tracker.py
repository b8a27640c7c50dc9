"""Pose for the stable method: find and follow the patient, running the network only when the pixels change."""

import math
from functools import partial

import numpy as np

from ..video.picture import Picture
from .arms import is_foreign, with_own_arms
from .bed_region import WHOLE_PICTURE, BedRegion
from .bedside import Bedside
from .change import LightMeter, Thumbnail
from .crops import Pyramid, Region
from .estimator import PoseEstimator
from .finder import PatientFinder
from .hand_colour import HandColour
from .landmarks import NOSE
from .models import full_landmark_model, model_hash
from .networks import estimate, load_both
from .skeleton import ARRIVAL_SHARE, HANDS, HEAD, UPPER_BODY, Sample, Skeleton
from .track import Sight, blank_observations
from .verify import CheckedBody, body_size, chest, cross_checked, person_in
from .visitors import Visitors

SAMPLE_SECONDS = 0.062  # the least time between two frames that are looked at, so 10 to 16 a second at any frame rate
FIRST_CHECK_SECONDS, LONGEST_CHECK_SECONDS = 2.0, 10.0  # between checks of a still patient's pose, which grow rarer
MIN_PRESENCE = 0.5  # to keep following; finding someone takes more
LOST_SECONDS = 0.4  # unseen for longer, the patient is out of sight
SMALLEST_BODY = 14  # pixels of the thumbnail; for a smaller patient it is made finer
LONGEST_MEMORY_SECONDS = 10  # after a longer gap in the video, nothing is known of who is where
ADMISSION_SECONDS = 60  # a visitor who stays in one spot this long, with no patient in sight, is the patient


class PatientTracker(PoseEstimator):
    """The stable method's pose estimator. It keeps to the patient in `bed`, and tells visitors apart."""

    def __init__(self, bed: BedRegion | None) -> None:
        load_both()
        self.model_sha256 = model_hash(full_landmark_model())
        self._bed = bed or WHOLE_PICTURE
        self._last_time = 0.0
        self._start_afresh(0.0)

    def _start_afresh(self, time: float) -> None:
        self._began_at = time  # The other times count from here.
        self._light = LightMeter()
        self._bedside = Bedside()
        self._hands = HandColour()
        self._finder: PatientFinder | None = None
        self._opening: Thumbnail | None = None
        self._observation = blank_observations()
        self._sampled_at = -math.inf
        self._seen_at = 0.0
        self._check_at = 0.0
        self._check_seconds = FIRST_CHECK_SECONDS
        self._patient: Skeleton | None = None  # as last seen
        self._region: Region | None = None
        self._in_sight = False

    def observe(self, picture: Picture) -> np.ndarray:
        """Returns the observation for the next picture. Between samples it repeats the last, with `sampled` off."""
        if picture.follows_restart or picture.time - self._last_time > LONGEST_MEMORY_SECONDS:
            self._start_afresh(picture.time)
        self._last_time = picture.time
        time = picture.time - self._began_at
        observation = self._observation.copy()
        observation["time"] = picture.time
        observation["sampled"] = time - self._sampled_at >= SAMPLE_SECONDS
        if observation["sampled"]:
            self._sampled_at = time
            pyramid = Pyramid(picture.planes)
            thumbnail = self._light.thumbnail(pyramid)
            if not thumbnail.is_dark:
                self._look(time, pyramid, thumbnail)
            self._describe(observation, pyramid.size, is_dark=thumbnail.is_dark)
            self._observation = observation
        return observation

    def close(self) -> None:
        """Does nothing: the networks stay loaded for the next video."""

    def _describe(self, observation: np.ndarray, size: tuple[int, int], *, is_dark: bool) -> None:
        """Fills in the observation from what is now known."""
        patient = self._patient
        width, height = size
        observation["staff"] = self._bedside.has_staff and not is_dark
        if patient and self._in_sight and not is_dark:
            observation["sight"] = Sight.SEEN
            observation["moved"] = patient.moved
            observation["points"] = patient.points / (width, height, width, 1)
            observation["body_size"] = patient.size / width
        else:
            observation["sight"] = self._why_unseen(is_dark=is_dark)
            observation["points"] = np.nan
            observation["body_size"] = np.nan
            observation["moved"] = False

    def _why_unseen(self, *, is_dark: bool) -> Sight:
        if is_dark:
            return Sight.DARK
        return Sight.LOST if self._patient else Sight.NOBODY

    def _look(self, time: float, pyramid: Pyramid, thumbnail: Thumbnail) -> None:
        """Updates who is where: watches the bedside, follows the patient, and searches if that fails."""
        self._opening = self._opening or thumbnail
        self._finder = self._finder or PatientFinder(self._bed, pyramid.size)
        visitors = self._bedside.visitors
        patient = self._patient if self._in_sight else None
        if person := self._bedside.watch(time, pyramid, thumbnail, patient, self._is_unknown):
            self._meet(time, person, pyramid, thumbnail)
        if self._seen_at == time and self._in_sight:
            return
        if patient and self._region:
            self._follow(time, patient, self._region, pyramid, thumbnail)
        if self._seen_at == time and self._in_sight:
            return
        wanted = partial(self._is_in_bed_and_no_visitor, pyramid.size)
        if person := self._finder.look(
            pyramid, wanted, time=time, missing_since=self._seen_at, last=self._region, hint=self.hint
        ):
            self._meet(time, person, pyramid, thumbnail)
        else:
            self._admit_settled_visitor(time, visitors, pyramid, thumbnail)

    def _admit_settled_visitor(self, time: float, visitors: Visitors, pyramid: Pyramid, thumbnail: Thumbnail) -> None:
        """Takes a visitor who has stayed long in the bed region as the patient, if there has been none so far."""
        for visitor in visitors.present:
            stayed = time - visitor.settled_at >= ADMISSION_SECONDS and self._patient is None
            is_admitted = stayed and self._bed.holds(visitor.body.points[NOSE, :2], pyramid.size)
            if is_admitted and (person := person_in(pyramid, visitor.body.region)):
                self._adopt(time, person, pyramid, thumbnail)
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

    def _meet(self, time: float, person: CheckedBody, pyramid: Pyramid, thumbnail: Thumbnail) -> None:
        """Takes a person who has just been found as the patient or as a visitor."""
        if self._is_patient(time, person, pyramid.size, thumbnail):
            self._adopt(time, person, pyramid, thumbnail)
        else:
            self._bedside.visitors.add(time, person, thumbnail)

    def _is_patient(self, time: float, person: CheckedBody, size: tuple[int, int], thumbnail: Thumbnail) -> bool:
        face = person.points[NOSE, :2]
        known = self._patient
        if self._is_where_patient_was(face):
            return True
        if not self._bed.holds(face, size):
            return False
        if known:
            is_followed = time - self._seen_at < LOST_SECONDS / 2
            was_on_the_move = self._seen_at - known.shifted_at < 1 and not self._bedside.has_staff
            if is_followed or was_on_the_move:
                # Lost on the move, the patient may be anywhere. Still followed, the pose may just have lagged.
                return was_on_the_move and (not is_followed or _shares_a_chest(person.points, known))
        was_always_there = (
            thumbnail.changed_share(self._opening or thumbnail, face, body_size(person.points) / 3) < ARRIVAL_SHARE
        )
        return was_always_there or not self._bedside.someone_came_in(time)

    def _adopt(self, time: float, person: CheckedBody, pyramid: Pyramid, thumbnail: Thumbnail) -> None:
        """Starts to follow this person as the patient, on a finer thumbnail if the body is too small for this one."""
        while body_size(person.points) * thumbnail.scale < SMALLEST_BODY and thumbnail.scale < 0.5:
            self._light = LightMeter(2 * self._light.long_side)
            self._bedside = Bedside()
            self._opening = thumbnail = self._light.thumbnail(pyramid)
        if not self._bedside.has_staff:
            self._hands.learn(person, pyramid, thumbnail.gain)
        self._patient = Skeleton(person, Sample(thumbnail, thumbnail))
        self._region = person.region
        self._in_sight = True
        self._seen_at = time
        self._check_at = time + FIRST_CHECK_SECONDS
        self._check_seconds = FIRST_CHECK_SECONDS

    def _follow(self, time: float, patient: Skeleton, region: Region, pyramid: Pyramid, thumbnail: Thumbnail) -> None:
        """Estimates the patient's pose again if a part has stirred or a check is due."""
        with_visitors = self._bedside.visitors.painted_out(pyramid, thumbnail) if self._bedside.has_staff else None
        alone = thumbnail
        if with_visitors and with_visitors.alone is not pyramid:
            alone = thumbnail.of_retouched(with_visitors.alone)
        sample = Sample(thumbnail, alone)
        stirring = patient.stirring(time, sample)
        if with_visitors:
            for side, part in enumerate(HANDS):
                stirring[part] |= is_foreign(self._hands, side, patient.points, with_visitors)
        is_check_due = time >= self._check_at and not with_visitors and not any(stirring[UPPER_BODY])
        if not any(stirring) and not is_check_due:
            self._seen_at = time
            return

        body = estimate(pyramid, region)
        is_patient = body.presence >= MIN_PRESENCE and _shares_a_chest(body.points, patient)
        if is_patient or not stirring[HEAD]:  # A face whose pixels have not changed is still there.
            self._seen_at = time
        self._in_sight = time - self._seen_at <= LOST_SECONDS
        if is_patient:
            if with_visitors:
                body = with_own_arms(body, region, patient, self._hands, with_visitors)
            else:
                self._hands.learn(body, pyramid, thumbnail.gain)
            patient.follow(time, body, sample, stirring, among_staff=with_visitors is not None)
            if any(stirring[UPPER_BODY]):
                self._region = body.region
        if is_check_due:
            self._check_seconds = min(2 * self._check_seconds, LONGEST_CHECK_SECONDS)
            self._check_at = time + self._check_seconds
            if is_patient and (person := cross_checked(pyramid, body)).is_person:
                patient.correct(person, sample, stirring)
                self._region = person.region


def _shares_a_chest(points: np.ndarray, patient: Skeleton) -> bool:
    return bool(np.linalg.norm(chest(points) - chest(patient.points)) < patient.size)
