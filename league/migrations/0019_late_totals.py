from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('league', '0018_american_names'),
    ]

    operations = [
        migrations.AddField(
            model_name='sheet',
            name='late_totals',
            field=models.JSONField(default=list),
        ),
    ]
