from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection
from django_tasks_db.models import DBTaskResult

from game.ladder.fresh_deals import add_spare

MIGRATION = import_module("game.analysis.migrations.0005_rename_spare_deal_task").Migration


def test_a_task_queued_under_its_old_name_is_still_found(db):
    add_spare.enqueue(1)
    DBTaskResult.objects.update(task_path="game.ladder.supply.add_spare")
    MIGRATION.operations[0].code(apps, SimpleNamespace(connection=connection))
    assert DBTaskResult.objects.get().task.func is add_spare.func
