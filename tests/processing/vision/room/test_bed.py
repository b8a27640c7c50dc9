"""The bed, from the detector's guesses over several surveys."""

import numpy as np
import pytest

from processing.vision.pose.box import Box
from processing.vision.room.bed import Bed
from processing.vision.room.objects import Guess

from .figures import BED, PICTURE

COUCH = Box(10, 20, 210, 120)


def surveyed(*surveys, drawn=None, occupant=None):
    bed = Bed(PICTURE, drawn)
    for guesses in surveys:
        bed.consider(guesses, occupant=occupant, is_new_view=False)
    return bed


def test_one_doubtful_guess_is_no_bed():
    assert not surveyed([Guess(0.4, BED)]).is_known


def test_doubtful_guesses_at_one_place_add_up():
    assert surveyed([Guess(0.4, BED)], [Guess(0.4, BED)]).box == pytest.approx(BED)


def test_a_sure_guess_sets_the_edges():
    assert surveyed([Guess(0.99, BED), Guess(0.2, BED.padded(15))]).box == pytest.approx(BED, abs=0.1)


def test_a_drawn_bed_overrides_the_detector():
    assert surveyed([Guess(1, COUCH)], drawn=BED).box == BED


def test_the_occupied_bed_is_preferred_to_a_surer_one():
    assert surveyed([Guess(1, BED), Guess(0.7, COUCH)], occupant=COUCH.centre).box == pytest.approx(COUCH)


def test_one_guess_away_from_the_patient_is_no_bed():
    assert not surveyed([Guess(0.95, COUCH)], occupant=BED.centre).is_known


def test_an_empty_bed_that_is_no_longer_detected_is_forgotten():
    assert not surveyed([Guess(0.7, BED)], *[[]] * 20).is_known


def test_an_occupied_bed_is_kept_though_it_is_no_longer_detected():
    assert surveyed([Guess(0.7, BED)], *[[]] * 20, occupant=BED.centre).box == pytest.approx(BED)


def test_the_bed_moves_with_the_camera():
    bed = surveyed([Guess(1, BED)])
    bed.consider([Guess(1, Box(*np.add(BED, (30, -20, 30, -20))))], occupant=None, is_new_view=True)
    assert bed.drift == pytest.approx((30, -20))


def test_the_lower_corner_of_its_box_is_floor():
    assert surveyed(drawn=BED).distance(np.array([BED.right - 20, BED.bottom - 20])) > 1


def test_it_goes_on_where_the_picture_cuts_it_off():
    assert surveyed(drawn=BED._replace(bottom=PICTURE.bottom)).distance(np.array([320, PICTURE.bottom])) < 1
