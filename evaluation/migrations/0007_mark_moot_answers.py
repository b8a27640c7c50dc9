from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef, Q

# Each follow-up that any stored study has, with the question that it follows and the answers that call for it.
FOLLOW_UPS: dict[str, tuple[str, list[str | int]]] = {
    "collision_onset": ("collision_seen", ["yes"]),
    "agitation_onset": ("agitation_seen", ["yes"]),
    "collision_reason": ("collision_alarm", [1, 2]),
    "agitation_reason": ("agitation_alarm", [1, 2]),
}


def mark_moot_answers(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Marks the answers that reports have always left out, so that no figure changes."""
    answers = apps.get_model("evaluation", "Answer").objects.using(editor.connection.alias)
    answers.filter(step__would_not_play=True).exclude(question="will_not_play").update(is_moot=True)
    for follow_up, (followed, values) in FOLLOW_UPS.items():
        calls_for_it = Q(*(("value", value) for value in values), _connector=Q.OR)
        parent = answers.filter(calls_for_it, step=OuterRef("step"), question=followed)
        answers.filter(~Exists(parent), question=follow_up).update(is_moot=True)


class Migration(migrations.Migration):
    dependencies = [("evaluation", "0006_moot_answers")]

    operations = [migrations.RunPython(mark_moot_answers)]
