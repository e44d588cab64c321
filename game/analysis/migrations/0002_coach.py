from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("analysis", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="in_bulk",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("review", "Review"),
                    ("solution", "Solution"),
                    ("bot", "Bot"),
                    ("coach", "Coach"),
                ],
                max_length=8,
            ),
        ),
    ]
