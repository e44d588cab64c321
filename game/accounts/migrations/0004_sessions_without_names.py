"""Sessions held the name that was signed in with, which outlived a deleted account."""

from typing import Any

from django.core import signing
from django.db import migrations

SALT = "django.contrib.sessions.SessionStore"


def forget_names(apps: Any, schema_editor: Any) -> None:
    sessions = apps.get_model("sessions", "Session").objects
    for key, data in list(sessions.values_list("pk", "session_data")):
        try:
            contents = signing.loads(data, salt=SALT)
        except signing.BadSignature:
            continue  # another secret key may yet read it
        if contents.pop("account_authentication_methods", None):
            signed = signing.dumps(contents, salt=SALT, compress=True)
            sessions.filter(pk=key).update(session_data=signed)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_device_codes"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(forget_names, migrations.RunPython.noop)]
