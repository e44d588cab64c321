from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="allow_bots",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
