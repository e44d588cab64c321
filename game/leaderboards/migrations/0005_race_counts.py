from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0004_paused_times")]

    operations = [migrations.AddField("tally", "races", models.JSONField(blank=True, null=True))]
