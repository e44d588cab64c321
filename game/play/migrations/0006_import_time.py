from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0005_imported_games")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="imported_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
