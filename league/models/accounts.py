"""The accounts of the centre's staff. Bowlers have none."""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import AbstractUser
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone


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

    def clean(self) -> None:
        super().clean()
        self._refuse_a_taken_name()

    def _refuse_a_taken_name(self) -> None:
        """Nobody can tell "sue" from "Sue" in the history. Accounts that already differ only so keep their names."""
        names = dict(User.objects.values_list("pk", "username"))
        if names.pop(self.pk, None) == self.username:
            return
        for name in names.values():
            if name.casefold() == self.username.casefold():
                raise ValidationError({"username": f"There is already an account called {name}. Choose another name."})

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding:
            self._refuse_a_taken_name()  # `createsuperuser` uses no form
        # The role is the only switch; Django's flags follow it. `createsuperuser` makes a manager.
        if self._state.adding and self.is_superuser:
            self.role = Role.MANAGER
        self.is_superuser = self.role == Role.MANAGER
        self.is_staff = self.role != Role.DESK
        was_switched = User.objects.filter(pk=self.pk).exclude(is_active=self.is_active).exists()
        super().save(*args, **kwargs)
        if was_switched:
            self.sign_out_everywhere()

    def sign_out_everywhere(self) -> None:
        """Django only ignores the sign-ins of an account that is switched off, so they would come back with it."""
        for session in Session.objects.filter(expire_date__gt=timezone.now()):
            if session.get_decoded().get(SESSION_KEY) == str(self.pk):
                session.delete()
