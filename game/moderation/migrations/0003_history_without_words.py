"""The admin's history held names and chat lines, which outlived their owners."""

from typing import Any

from django.db import migrations, models
from django.db.models import Value
from django.db.models.functions import Concat


def name_rows_by_number(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("admin", "LogEntry").objects
    kinds = apps.get_model("contenttypes", "ContentType").objects.exclude(app_label="auth")
    for kind in kinds:
        number = Concat(Value(f"{kind.model} "), "object_id", output_field=models.TextField())
        entries.filter(content_type=kind).update(object_repr=number)


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("moderation", "0002_reported_nickname"),
    ]

    operations = [migrations.RunPython(name_rows_by_number, migrations.RunPython.noop)]
