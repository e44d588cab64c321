"""Apart from the filling, since PostgreSQL cannot alter a table that has checks pending."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0011_fill_matches")]

    operations = [
        *(
            migrations.RemoveField(model_name="race", name=name)
            for name in ("final", "quick", "rematch", "rounds", "series")
        ),
        migrations.AlterField(
            model_name="race", name="format_name", field=models.CharField(max_length=16)
        ),
        migrations.AlterField(
            model_name="race",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="races", to="races.match"
            ),
        ),
    ]
