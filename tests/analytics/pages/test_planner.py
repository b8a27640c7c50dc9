"""The sample size planner's page."""

GUESSES = {"width": 0.3, "recall": 0.9, "specificity": 0.9, "prevalence": 0.4, "single_icc": 0.5}


def plan(client, **more):
    return client.get("/tools/planner/", GUESSES | more)


def test_a_clip_needs_more_raters_when_they_are_drawn_from_a_pool(signed_in):
    if_everyone_rates = plan(signed_in).context["raters"][0]
    from_a_pool = plan(signed_in, pool=9, agreement_icc=0.3).context["raters"][0]
    assert from_a_pool > if_everyone_rates


def test_it_refuses_an_icc_that_is_higher_with_leniency_counted(signed_in):
    assert "at most the expected ICC" in plan(signed_in, pool=9, agreement_icc=0.6).text
