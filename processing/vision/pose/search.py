"""Finding people. The detector sees 224 pixels and likes upright faces, so it gets zoomed and turned views."""

import math
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from ..tuning import TUNING
from .box import Box
from .crops import Pyramid, Region
from .landmarks import NOSE
from .networks import Body, Detection, detect, estimate
from .verify import CheckedBody, person_in

CANDIDATES_A_VIEW = 2
TURNS = tuple(quarters * math.pi / 2 for quarters in (0, 1, -1, 2))
VIEW_STEP = 0.7  # of a view's side, so that neighbours overlap


def views_of(area: Box) -> list[Region]:
    """Views of an area, widest first: all of it, then overlapping squares at two zooms, each in four turns."""
    extent = np.array([area.width, area.height])
    middle = area.centre
    longest = extent.max()
    views = []
    for side in (longest, np.clip(extent.min(), 0.5 * longest, 0.7 * longest), 0.35 * longest):
        across, down = (_offsets(length, side) for length in extent)
        offsets = sorted(((x, y) for x in across for y in down), key=lambda offset: math.hypot(*offset))
        views += [Region(middle[0] + x, middle[1] + y, side, turn) for turn in TURNS for x, y in offsets]
    return views


def views_around(box: Box) -> list[Region]:
    """Views of a box in all four turns, the likeliest first, since a box does not say at which side the head is."""
    x, y = box.centre.tolist()
    turns = TURNS if box.height > box.width else (*TURNS[1:3], TURNS[0], TURNS[3])
    return [Region(x, y, 1.25 * box.length, turn) for turn in turns]


def standing_in(pyramid: Pyramid, box: Box) -> Body | None:
    """The pose of someone upright who fills a tall box, or None. It needs no face, so she may be seen from behind."""
    if box.height < 1.3 * box.width:
        return None
    x, y = box.centre.tolist()
    body = estimate(pyramid, Region(x, y, 1.25 * box.height))
    if body.presence >= TUNING.kept_presence:
        body = estimate(pyramid, body.region)
    return body if body.presence >= TUNING.found_presence else None


def _offsets(length: float, side: float) -> list[float]:
    spare = max(0, length - side)
    return np.linspace(-spare / 2, spare / 2, math.ceil(spare / (VIEW_STEP * side) - 1e-6) + 1).tolist()


def people_in(pyramid: Pyramid, views: Iterable[Region], wanted: Callable[[np.ndarray], bool]) -> Iterator[CheckedBody]:
    """Each verified person whose face is at a wanted place. The search goes only as far as the caller reads."""
    tried: list[Detection] = []
    found: list[CheckedBody] = []
    for view in views:
        guesses = [guess for guess in detect(pyramid, view, min_score=TUNING.least_score) if wanted(guess.face)]
        for guess in guesses[:CANDIDATES_A_VIEW]:
            is_known = any(_is_within(guess, known) for known in found)
            if is_known or any(_same_guess(guess, earlier) for earlier in tried):
                continue
            tried.append(guess)
            if (person := person_in(pyramid, guess.region)) and wanted(person.points[NOSE, :2]):
                found.append(person)
                yield person


def _is_within(guess: Detection, known: CheckedBody) -> bool:
    """Whether the guess is a person already found.

    A much larger guess on the same face is not, since the known one may be a phantom in that face.
    """
    is_same_face = np.linalg.norm(guess.face - known.points[NOSE, :2]) < guess.face_size
    return bool(is_same_face and guess.region.side < 1.5 * known.region.side)


def _same_guess(one: Detection, other: Detection) -> bool:
    """Whether two detections have nearly the same face, turn and size."""
    return bool(
        np.linalg.norm(one.face - other.face) < one.face_size / 2
        and math.cos(one.region.angle - other.region.angle) > 0.96
        and 0.85 < one.region.side / other.region.side < 1.18
    )
