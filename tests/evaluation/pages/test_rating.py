"""The pages on which raters are introduced to a stage."""

from tests.markup import tight


def test_the_legend_shows_a_red_aura_only_beside_the_alarm_that_has_one(signed_in, study):
    page = tight(signed_in.get(f"/studies/{study.pk}/preview/overlay_intro/"))
    assert page.count('<i class="aura red"></i>') == 1
    assert '<i class="aura red"></i><span class="tag danger">Collision alarm</span>' in page
