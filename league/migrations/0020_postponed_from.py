from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('league', '0019_late_totals'),
    ]

    operations = [
        migrations.AddField(
            model_name='series',
            name='postponed_from',
            field=models.PositiveSmallIntegerField(editable=False, null=True),
        ),
    ]
