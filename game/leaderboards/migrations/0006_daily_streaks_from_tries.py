"""The daily streak is now read from a player's tries."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0005_race_counts")]

    operations = [
        migrations.RemoveField("tally", "daily_streak"),
        migrations.RemoveField("tally", "best_daily_streak"),
        migrations.RemoveField("tally", "daily_won_on"),
    ]
