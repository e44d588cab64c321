import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0004_fill_events")]

    operations = [
        migrations.AlterModelOptions(
            name="clubmatch", options={"ordering": ["event__starts_at", "pk"]}
        ),
        migrations.RemoveField(model_name="clubmatch", name="organiser"),
        migrations.RemoveField(model_name="clubmatch", name="starts_at"),
        migrations.AlterField(
            model_name="clubmatch",
            name="event",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="club_match",
                to="events.event",
            ),
        ),
    ]
