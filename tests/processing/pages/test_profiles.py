from tests import factories


def test_the_editor_lists_the_shared_parameter_last(signed_in):
    names = [parameter["name"] for parameter in signed_in.get("/profiles/stable/").context["parameters"]]
    assert names[-1] == "min_observed"
    assert not {"method", "zones"} & set(names)


def test_the_editor_offers_each_videos_newest_run_by_name(signed_in, researcher):
    second, first = (factories.make_video(researcher, name) for name in ("b.mp4", "a.mp4"))
    newest = factories.make_run(second)
    assert signed_in.get("/profiles/paper/").context["runs"] == [first.latest_run, newest]


def test_the_editor_gives_a_parameter_that_a_saved_profile_lacks_its_default(signed_in, researcher):
    older = researcher.profiles.create(name="Older", version=1, values={"method": "stable", "hold": 3})
    parameters = signed_in.get(f"/profiles/{older.pk}/").context["parameters"]
    values = {parameter["name"]: parameter["value"] for parameter in parameters}
    assert (values["hold"], values["persistence"]) == (3, 0.15)


def test_the_editor_has_a_switch_for_each_of_the_methods_alarms(signed_in):
    counts = [signed_in.get(f"/profiles/{method}/").text.count("data-alarm=") for method in ("stable", "paper")]
    assert counts == [3, 2]


def test_the_editor_shows_which_alarms_a_saved_profile_switches_off(signed_in, researcher):
    values = {"method": "stable", "switched_off": ["agitation"]}
    saved = researcher.profiles.create(name="Calm", version=1, values=values)
    assert signed_in.get(f"/profiles/{saved.pk}/").context["switched_off"] == ("agitation",)
