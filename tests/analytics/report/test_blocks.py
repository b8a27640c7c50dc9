"""How a report writes its numbers."""

import pytest

from analytics.report.blocks import number, percent


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (0.625, "0.63"),
        (3.125, "3.13"),
        (-0.625, "-0.63"),
        (1.005, "1.01"),
        (0.1 + 0.525 - 1e-16, "0.63"),
        (-0.001, "0.00"),
    ],
)
def test_a_half_is_rounded_away_from_zero_as_in_a_spreadsheet(value, shown):
    assert number(value) == shown


def test_a_percentage_is_rounded_the_same_way():
    assert percent(1 / 16) == "6.3%"
