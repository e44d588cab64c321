from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0002_absence_and_adoption"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="mode",
            field=models.CharField(
                choices=[("solo", "Solo"), ("race", "Race"), ("daily", "Daily")],
                default="solo",
                max_length=16,
            ),
        ),
    ]
