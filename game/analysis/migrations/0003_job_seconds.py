from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("analysis", "0002_coach"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="seconds",
            field=models.FloatField(blank=True, null=True),
        ),
    ]
