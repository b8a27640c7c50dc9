import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from processing.library.attributes import TABLE_1
from processing.library.prompts import DEFAULT_SLOTS, balanced_batch, make_prompts
from tests import factories
from tests.clips import noise_clip
from tests.processing.videos import upload


@pytest.mark.slow
@given(st.integers(0, 99), st.integers(1, 40))
def test_a_batch_of_prompts_is_balanced(seed, count):
    batch = balanced_batch(TABLE_1, [], count, random.Random(seed))
    for attribute, values in TABLE_1.items():
        counts = Counter(prompt[attribute] for prompt in batch)
        assert max(counts.values()) - min(counts[value] for value in values) <= 1


@pytest.fixture
def prompt(researcher):
    """The one prompt that is made for a library which lacks only a calm female patient."""
    for gender, behaviour in [("Male", "Calm"), ("Male", "Movement"), ("Female", "Movement")]:
        factories.make_video(researcher, attributes={"gendered_appearance": gender, "behaviour": behaviour})
    (prompt,) = make_prompts(by=researcher, text="One {gendered_appearance}. {behaviour}", slots=DEFAULT_SLOTS, count=1)
    return prompt


def test_a_prompt_fills_the_librarys_gap(prompt):
    assert prompt.text == "One female. The patient sleeps and does not stir."


def test_an_upload_inherits_its_prompts_text_and_attributes(signed_in, prompt, tmp_path):
    video = upload(signed_in, noise_clip(tmp_path / "a.mp4"), prompt=prompt.pk).json()
    assert video["prompt"] == prompt.text
    assert video["attributes"] == {"gendered_appearance": "Female", "behaviour": "Calm"}
