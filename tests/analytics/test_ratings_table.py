import json
import subprocess

import pandas as pd
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from analytics.ratings_table import agreement_of
from analytics.stats.likert import mean_spread_within_clips, spread_of_clip_means
from processing.tables import BadTable
from tests import needs
from tests.analytics.stats.test_icc import SHROUT_FLEISS
from tests.live_site import AURA

LONG = "target,rater,score\n" + "".join(
    f"t{t},r{r},{score:g}\n" for t, row in enumerate(SHROUT_FLEISS) for r, score in enumerate(row)
)
WIDE = "Clip,r0,r1,r2,r3\n" + "".join(
    f"t{t}," + ",".join(f"{score:g}" for score in row) + "\n" for t, row in enumerate(SHROUT_FLEISS)
)


def test_the_published_alphas_and_gwets_coefficients():
    command = [*AURA, "agreement", needs.shared("ratings/krippendorff_gwet_4raters_missing.csv"), "--json"]
    found = json.loads(subprocess.check_output(command))
    assert found["alpha"] == pytest.approx({"nominal": 0.743, "ordinal": 0.815, "interval": 0.849}, abs=5e-4)
    assert (found["targets"], found["raters"], found["ac1"], found["ac2"]) == pytest.approx(
        (12, 4, 0.775, 0.914), abs=5e-4
    )


def test_the_netflix_means():
    table = (
        pd.read_csv(needs.shared("ratings/nflx_public.csv"))
        .pivot(index="target", columns="rater", values="score")
        .to_numpy(float)
    )
    assert spread_of_clip_means(table).mean == pytest.approx(3.544791, abs=1e-6)
    assert mean_spread_within_clips(table) == pytest.approx(0.662191, abs=1e-6)


@pytest.mark.parametrize(
    "text",
    [
        LONG.replace(",", ";").replace("\n", ",0\n").replace("score,0", "score"),
        "Ratings, ward 4, January\n\n" + LONG,
        LONG.upper().replace("T3,R1", "t3,r1"),
        LONG.replace("\n", "\n,,\n\n"),
        WIDE,
        WIDE.replace("Clip", ""),
        "Export\n" + WIDE.replace(",", ";"),
    ],
)
def test_a_table_gives_the_same_figures_however_it_was_saved(text):
    found = agreement_of(text.encode())
    assert found == agreement_of(LONG.encode())
    assert round(found["icc"]["3,k"]["value"], 3) == 0.909


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LONG + "t0,r0,3\n", "Row 26 is a duplicate: row 2"),
        (WIDE + "t0,1,1,1,1\n", "Row 8 is a duplicate"),
        (LONG + "t9,r0,11\n", "Row 26: 11 is outside"),
        (LONG + "t9,r0,good\n", "Row 26: “good”"),
        (LONG + "t9,r0,3,5\n", "Row 26 has more cells"),
        ("r1,r2,r3\n1,2,3\n", "No header row"),
    ],
)
def test_a_bad_rating_is_named_by_its_row(text, cause, signed_in):
    with pytest.raises(BadTable, match=cause):
        agreement_of(text.encode(), scale=(1, 10))
    assert (
        cause
        in signed_in.post(
            "/tools/agreement/", {"file": SimpleUploadedFile("a.csv", text.encode()), "scale": "1-10"}
        ).text
    )
