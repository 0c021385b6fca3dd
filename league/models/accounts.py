from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models


class Role(models.TextChoices):
    DESK = "desk", "Desk staff"
    SECRETARY = "secretary", "League secretary"
    MANAGER = "manager", "Manager"


class User(AbstractUser):
    role = models.CharField(
        max_length=10,
        choices=Role,
        default=Role.DESK,
        help_text="Desk staff enter scores in open matches. A secretary runs their own leagues. "
        "A manager does everything, accounts included.",
    )

    class Meta:
        verbose_name = "account"

    def save(self, *args: Any, **kwargs: Any) -> None:
        # The role is the only switch; Django's flags follow it. `createsuperuser` makes a manager.
        if self._state.adding and self.is_superuser:
            self.role = Role.MANAGER
        self.is_superuser = self.role == Role.MANAGER
        self.is_staff = self.role != Role.DESK
        super().save(*args, **kwargs)
