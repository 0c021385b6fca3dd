"""The warning that a manager sees when the backups are not safe."""

from typing import Any

from django import template
from django.conf import settings

from league.backups.copying import is_sqlite
from league.backups.disks import is_off_its_disk

register = template.Library()


@register.inclusion_tag("files/backup_disk.html", takes_context=True)
def backup_disk_warning(context: template.Context) -> dict[str, Any]:
    shown = {"is_off": is_sqlite() and is_off_its_disk(), "folder": settings.BACKUPS}
    return shown | {"csrf_token": context.get("csrf_token")}
