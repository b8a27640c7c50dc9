import json
import subprocess

import pytest

from tests import needs
from tests.analytics.ratings_table.tables import MEAN, TEXTBOOK, as_csv, with_columns
from tests.live_site import AURA

pytestmark = pytest.mark.slow


def test_it_gives_the_published_alphas_and_gwets_coefficients():
    command = [*AURA, "agreement", needs.shared("ratings/krippendorff_gwet_4raters_missing.csv"), "--json"]
    found = json.loads(subprocess.check_output(command))
    assert found["alpha"] == pytest.approx({"nominal": 0.743, "ordinal": 0.815, "interval": 0.849}, abs=5e-4)
    assert (found["targets"], found["raters"], found["ac1"], found["ac2"]) == pytest.approx(
        (12, 4, 0.775, 0.914), abs=5e-4
    )


def test_it_lists_the_raters_and_what_was_left_out(tmp_path):
    path = tmp_path / "a.csv"
    path.write_bytes(as_csv(with_columns(TEXTBOOK, 평균=MEAN)))
    printed = subprocess.check_output([*AURA, "agreement", path], text=True)
    assert "r0, r1, r2, r3" in printed
    assert "평균: the raters" in printed
    assert printed.index("ICC(Q,k)") < printed.index("ICC(1,1)")
