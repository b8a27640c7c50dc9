"""Following the patient's landmarks, with the network run only where the pixels have changed."""

import numpy as np

from ..tuning import TUNING
from .arms import is_foreign, with_own_arms
from .change import Thumbnail
from .crops import Pyramid
from .hand_colour import HandColour
from .masking import PictureWithStaff
from .networks import Body, estimate
from .skeleton import HANDS, HEAD, UPPER_BODY, Sample, Skeleton
from .timer import BackingOff
from .verify import CheckedBody, body_size, chest, cross_checked

SMALLEST_BODY = 14  # pixels of the thumbnail; for a smaller patient it is made finer


class PatientPose:
    """The patient's `skeleton`, from when her pose was found until it `is_lost`."""

    def __init__(
        self, time: float, body: CheckedBody, pyramid: Pyramid, thumbnail: Thumbnail, hands: HandColour
    ) -> None:
        self._finer = 1
        while body_size(body.points) * thumbnail.scale * self._finer < SMALLEST_BODY:
            if thumbnail.scale * self._finer >= 0.5:
                break
            self._finer *= 2
        self.skeleton = Skeleton(body, self._sample(pyramid, thumbnail, None))
        self.is_lost = False
        self._hands = hands
        self._region = body.region
        self.seen_at = time
        self._checks = BackingOff(time)

    def follow(
        self, time: float, pyramid: Pyramid, thumbnail: Thumbnail, staff: PictureWithStaff | None
    ) -> Body | None:
        """Estimates the pose again if a part has stirred or a check is due, and returns it if it is still hers."""
        skeleton = self.skeleton
        sample = self._sample(pyramid, thumbnail, staff)
        stirring = skeleton.stirring(time, sample)
        if staff:
            for side, part in enumerate(HANDS):
                stirring[part] |= is_foreign(self._hands, side, skeleton.points, staff)
        is_check_due = not staff and not any(stirring[UPPER_BODY]) and self._checks.is_due(time)
        if not any(stirring) and not is_check_due:
            self.seen_at = time
            return None

        body = estimate(pyramid, self._region)
        if staff and not self._is_hers(body):
            body = estimate(staff.alone, self._region)
        is_hers = self._is_hers(body)
        if is_hers or not stirring[HEAD]:  # A face whose pixels have not changed is still there.
            self.seen_at = time
        self.is_lost = time - self.seen_at > TUNING.lost_seconds
        if is_check_due:
            self._checks.put_off(time)
        if not is_hers:
            return None
        if staff:
            body = with_own_arms(body, self._region, skeleton, self._hands, staff)
        else:
            self._hands.learn(body, pyramid, thumbnail.gain)
        skeleton.follow(time, body, sample, stirring, among_staff=staff is not None)
        if any(stirring[UPPER_BODY]):
            self._region = body.region
        if is_check_due and (checked := cross_checked(pyramid, body)).is_person:
            skeleton.correct(checked, sample, stirring)
            self._region = checked.region
        return Body(body.presence, skeleton.points.copy(), body.certainty, self._region, body.bends)

    def _is_hers(self, body: Body) -> bool:
        step = np.linalg.norm(chest(body.points) - chest(self.skeleton.points))
        return body.presence >= TUNING.kept_presence and bool(step < self.skeleton.size)

    def _sample(self, pyramid: Pyramid, thumbnail: Thumbnail, staff: PictureWithStaff | None) -> Sample:
        whole = thumbnail.remade(pyramid, finer=self._finer) if self._finer > 1 else thumbnail
        return Sample(whole, whole.remade(staff.alone) if staff else whole)
