"""Each kind of file that a report can be sent as."""

import pytest

from tests import factories
from tests.analytics.downloading import download


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "signature"), [("pdf", b"%PDF"), ("xlsx", b"PK"), ("zip", b"PK")])
def test_a_study_without_answers_still_exports(signed_in, researcher, kind, signature):
    assert download(signed_in, factories.make_study(researcher), f"kind={kind}&identifying=1").startswith(signature)
