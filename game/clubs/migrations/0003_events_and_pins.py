import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_allow_bots"),
        ("events", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="pinned",
            field=models.CharField(
                blank=True, db_default="", max_length=300, verbose_name="pinned message"
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="pinned_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="pinned_in",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="club",
            name="every",
            field=models.CharField(
                choices=[("day", "Every day"), ("weekday", "Weekdays"), ("week", "Every week")],
                default="day",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="clubmatch",
            name="event",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="club_match",
                to="events.event",
            ),
        ),
    ]
