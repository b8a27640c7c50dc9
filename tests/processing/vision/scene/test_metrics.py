import pytest

from processing.vision.scene.metrics import Tally

from .pictures import box


def test_average_precision_of_a_worked_example():
    # Hit, duplicate, miss, hit, hit, of four objects: precision is 1, then 3/5 twice after interpolation.
    tally = Tally()
    guesses = [box("staff", x, score=score) for x, score in ((0, 0.9), (1, 0.8), (999, 0.7), (100, 0.6), (200, 0.1))]
    tally.add_frame(guesses, [box("staff", x) for x in (0, 100, 200, 300)])
    assert tally.average_precision("staff") == pytest.approx((1 + 0.6 + 0.6) / 4)
    assert tally.average_precision("bed") is None
    assert tally.mean_average_precision() == tally.average_precision("staff")


@pytest.mark.parametrize(("degrees", "expected"), [(10, 1), (90, 0)])
def test_the_angle_counts(degrees, expected):
    tally = Tally()
    tally.add_frame([box("bed", degrees=degrees)], [box("bed")])
    assert tally.average_precision("bed") == expected


def test_confusion_has_predictions_in_rows_and_background_last():
    tally = Tally()
    guesses = [box("bed", 0), box("staff", 100), box("devices", 500), box("patient", 200, score=0.1)]
    tally.add_frame(guesses, [box("bed", 0), box("patient", 100), box("patient", 200)])
    assert list(zip(*tally.confusion.nonzero(), strict=True)) == [(0, 0), (1, 3), (2, 4), (4, 3)]
