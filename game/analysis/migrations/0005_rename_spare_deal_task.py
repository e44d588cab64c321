"""Points queued tasks at the new module of `add_spare`. The queue stores a task's dotted name."""

from functools import partial

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

OLD, NEW = "game.ladder.supply.add_spare", "game.ladder.fresh_deals.add_spare"


def rename(old: str, new: str, apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    tasks = apps.get_model("django_tasks_database", "DBTaskResult").objects
    tasks.using(schema_editor.connection.alias).filter(task_path=old).update(task_path=new)


class Migration(migrations.Migration):
    dependencies = [
        ("analysis", "0004_forget_chances_in_dead_positions"),
        ("django_tasks_database", "0021_conditional_partial_index_ordering"),
    ]

    operations = [migrations.RunPython(partial(rename, OLD, NEW), partial(rename, NEW, OLD))]
