"""SQLite drops a table's triggers when a migration rebuilds it, so one that alters the log must run these again."""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

REFUSAL = "'The audit log is append-only.'"
TRIGGERS = {
    "sqlite": [
        f"CREATE TRIGGER audit_no_{verb} BEFORE {verb} ON accounts_auditevent BEGIN SELECT RAISE(ABORT, {REFUSAL}); END"
        for verb in ("update", "delete")
    ],
    "postgresql": [
        f"CREATE FUNCTION audit_refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE {REFUSAL}; END $$",
        "CREATE TRIGGER audit_no_change BEFORE UPDATE OR DELETE ON accounts_auditevent FOR EACH ROW EXECUTE FUNCTION audit_refuse()",
    ],
}


def add_triggers(apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in TRIGGERS[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]
    operations = [migrations.RunPython(add_triggers)]
