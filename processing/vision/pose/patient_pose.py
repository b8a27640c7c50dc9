"""Following the patient's landmarks, with the network run only where the pixels have changed."""

from dataclasses import replace

import numpy as np

from ..tuning import TUNING
from .arms import is_foreign, with_own_arms
from .change import Thumbnail
from .crops import Pyramid
from .hand_check import with_confirmed_hands, with_hand_from_under
from .hand_colour import HandColour
from .landmarks import MOUTH_CORNERS, WHOLE_HANDS
from .masking import PictureWithStaff
from .networks import Body, estimate
from .skeleton import HANDS, HEAD, UPPER_BODY, Sample, Skeleton, is_at_face, is_seen
from .timer import BackingOff
from .verify import CheckedBody, body_size, chest, cross_checked


class PatientPose:
    """The patient's `skeleton`, from when her pose was found until it `is_lost`."""

    def __init__(
        self, time: float, body: CheckedBody, pyramid: Pyramid, thumbnail: Thumbnail, hands: HandColour
    ) -> None:
        size = body_size(body.points)
        self._finer = 1  # times the thumbnail's resolution, so that a small patient's hand has some pixels
        while size * thumbnail.scale * self._finer < TUNING.least_body_pixels and thumbnail.scale * self._finer < 0.5:
            self._finer *= 2
        self._estimated_in = self._sample(pyramid, thumbnail, None)
        confirmed = with_confirmed_hands(body, pyramid, size)
        self.skeleton = Skeleton(
            replace(body, points=confirmed.points, certainty=confirmed.certainty), self._estimated_in
        )
        self._alone_in = self._estimated_in.whole  # the last sample without staff
        self.seen_at = time
        self.is_lost = False
        self._hands = hands
        self._confirmed_at = time
        self._region = body.region
        self._checks = BackingOff(time)

    def follow(
        self, time: float, pyramid: Pyramid, thumbnail: Thumbnail, staff: PictureWithStaff | None
    ) -> Body | None:
        """Estimates the pose again if she has stirred or a check is due, and returns it if it is still hers."""
        skeleton = self.skeleton
        sample = self._sample(pyramid, thumbnail, staff)
        stirring = skeleton.stirring(time, sample)
        if staff is None:
            self._alone_in = sample.whole
        else:
            self._checks.restart(time)  # Whatever staff have confused is put right soon after they leave.
            for side, part in enumerate(HANDS):
                stirring[part] |= is_foreign(self._hands, side, skeleton.points, staff)
        is_check_due = not staff and not any(stirring[UPPER_BODY]) and self._checks.is_due(time)
        if not (any(stirring) or is_check_due or skeleton.is_weighing_a_reach(time) or self._has_chest_changed(sample)):
            self.seen_at = time
            return None
        if is_check_due:
            self._checks.put_off(time)

        self._estimated_in = sample
        body = self._estimate(time, pyramid, thumbnail, staff)
        if body or not stirring[HEAD]:  # A face whose pixels have not changed is still there.
            self.seen_at = time
        self.is_lost = time - self.seen_at > TUNING.lost_seconds
        if body is None:
            return None
        skeleton.follow(time, body, sample, stirring)
        if any(stirring[UPPER_BODY]):
            self._region = body.region
        if is_check_due and (checked := cross_checked(pyramid, body)).is_person:
            skeleton.correct(time, checked, sample, stirring)
            self._region = checked.region
        return Body(body.presence, skeleton.points.copy(), body.certainty, self._region, body.bends)

    def _has_chest_changed(self, sample: Sample) -> bool:
        """Whether something has come before her chest, as a hand does from under the covers or out of a dark sleeve."""
        skeleton = self.skeleton
        share = sample.alone.changed_share(self._estimated_in.alone, chest(skeleton.points), skeleton.size)
        return share > TUNING.intrusion_share

    def _estimate(
        self, time: float, pyramid: Pyramid, thumbnail: Thumbnail, staff: PictureWithStaff | None
    ) -> Body | None:
        """Her pose in this picture, with only her own arms, or None if the network finds someone else or no one."""
        body = estimate(pyramid, self._region)
        if staff and not self._is_hers(body):
            body = estimate(staff.alone, self._region)
        if not self._is_hers(body):
            return None
        if staff:
            body = with_own_arms(body, self._region, self.skeleton, self._hands, staff)
            return self._with_hidden_reach(body, staff)
        self._hands.learn(body, pyramid, thumbnail.gain)
        if self.skeleton.has_hand_at_face or time - self._confirmed_at < 2 * TUNING.sample_seconds:
            return body
        self._confirmed_at = time
        return with_confirmed_hands(body, pyramid, self.skeleton.size)

    def _with_hidden_reach(self, body: Body, staff: PictureWithStaff) -> Body:
        """The pose, with a hand at the mouth if none is seen there yet something that is not staff has covered it."""
        size = self.skeleton.size
        if any(is_at_face(body.points, hand, size) and is_seen(body, hand) for hand in WHOLE_HANDS):
            return body
        mouth = self.skeleton.points[MOUTH_CORNERS, :2].mean(axis=0)
        change = self._estimated_in.alone.changed_share(self._alone_in, mouth, TUNING.jump * size)
        return with_hand_from_under(body, self.skeleton, staff, self._hands) if change > TUNING.arrival_share else body

    def _is_hers(self, body: Body) -> bool:
        step = np.linalg.norm(chest(body.points) - chest(self.skeleton.points))
        return body.presence >= TUNING.kept_presence and bool(step < self.skeleton.size)

    def _sample(self, pyramid: Pyramid, thumbnail: Thumbnail, staff: PictureWithStaff | None) -> Sample:
        whole = thumbnail.remade(pyramid, finer=self._finer) if self._finer > 1 else thumbnail
        return Sample(whole, whole.remade(staff.alone) if staff else whole)
