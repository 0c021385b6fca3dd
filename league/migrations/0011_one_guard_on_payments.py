from typing import Any

from django.db import migrations


def take_tokens_out_of_history(apps: Any, schema_editor: Any) -> None:
    """An undo compares a payment with the one in the history, field by field."""
    for change in apps.get_model('league', 'Change').objects.exclude(kind='entry').iterator():
        payments = [row for row in change.rows if row['model'] == 'payment']
        for row in payments:
            for state in (row['before'], row['after']):
                if state:
                    state.pop('token', None)
        if payments:
            change.save(update_fields=['rows'])


class Migration(migrations.Migration):

    dependencies = [
        ('league', '0010_books'),
    ]

    operations = [
        migrations.RemoveConstraint(model_name='payment', name='payment_token_once'),
        migrations.RemoveField(model_name='payment', name='token'),
        migrations.RunPython(take_tokens_out_of_history, migrations.RunPython.noop),
    ]
