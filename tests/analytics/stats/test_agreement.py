import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from analytics.stats.agreement import reliability


@pytest.mark.slow
@settings(max_examples=400)
@given(
    arrays(
        float,
        st.tuples(st.integers(0, 6), st.integers(0, 5)),
        elements=st.sampled_from([1, 4, 5, np.nan]),
        fill=st.nothing(),
    )
)
def test_no_table_gives_nan_or_a_missing_figure_without_a_reason(table):
    found = reliability(table, range(1, 6))
    json.dumps(found, allow_nan=False)
    assert all(icc["value"] <= 1 if icc["value"] is not None else icc["note"] for icc in found["icc"].values())
    assert found["alpha"]["ordinal"] is not None or found["note"]
