from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0012_drop_match_columns")]

    operations = [
        migrations.AddField(
            "seat", "learning", models.BooleanField(default=False, db_default=False)
        )
    ]
