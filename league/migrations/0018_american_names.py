from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('league', '0017_not_carried_in'),
    ]

    operations = [
        migrations.AlterField(
            model_name='centre',
            name='accent',
            field=models.CharField(blank=True, max_length=7, verbose_name='accent color'),
        ),
        migrations.AlterField(
            model_name='leaguenight',
            name='tie_order',
            field=models.JSONField(default=list, editable=False, verbose_name='order of tied teams'),
        ),
    ]
