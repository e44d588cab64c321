from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="firsttry",
            name="later_line",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="firsttry",
            name="solved_later",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="firsttry",
            name="undone",
            field=models.BooleanField(default=False),
        ),
    ]
