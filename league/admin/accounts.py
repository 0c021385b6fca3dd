"""Accounts, for managers. They are not in the change log, which is no place for a password."""

from typing import Any

from axes.utils import reset
from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, BaseUserCreationForm
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from league.admin.base import OfficeAdmin, links
from league.models import League, Role, User
from league.queries import topics
from league.services.changes import announce
from league.views.access import actor_of


class AccountForm(forms.ModelForm):  # type: ignore[type-arg]  # generic only in the stubs
    leagues = forms.ModelMultipleChoiceField(
        League.objects.all(), required=False, widget=forms.CheckboxSelectMultiple, label="A secretary's leagues"
    )

    class Meta:
        labels = {"is_active": "Can sign in"}
        help_texts = {
            "username": "Letters and digits, with no spaces.",
            "is_active": "Uncheck it when someone leaves.",
            "email": "Optional. Bowlers’ replies to a secretary’s leagues’ letters go here, so they see it.",
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk:
            self.initial["leagues"] = self.instance.leagues.all()


def _word_passwords_plainly(form: forms.BaseForm) -> None:
    form.fields["password1"].help_text = "At least 8 characters, and not a common one."
    form.fields["password2"].label = "The password again"
    form.fields["password2"].help_text = ""


class NewAccountForm(AccountForm, BaseUserCreationForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        _word_passwords_plainly(self)


class NewPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    """Sets a password and ends a lockout. It lacks Django's choice of no password, which would lock the account."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields.pop("usable_password", None)
        self.fields["password1"].required = True
        self.fields["password2"].required = True
        _word_passwords_plainly(self)

    def save(self, commit: bool = True) -> Any:
        reset(username=self.user.get_username())
        return super().save(commit)


@admin.register(User)
class AccountAdmin(OfficeAdmin, UserAdmin):  # type: ignore[type-arg]
    about = "Desk staff enter scores in open matches. A secretary runs their own leagues. A manager does everything."
    form = AccountForm
    add_form = NewAccountForm
    change_password_form = NewPasswordForm
    change_user_password_template = "admin/new_password.html"
    add_form_template = None
    fieldsets = (
        (None, {"fields": ("username", "role", "leagues", "email", "is_active", "new_password", "last_login")}),
    )
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", "role", "leagues")}),)
    list_display = ("username", "role", "runs", "is_active", "last_login")
    list_filter = ("role", "is_active")
    search_fields = ("username",)
    filter_horizontal = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        accounts = super().get_queryset(request).prefetch_related("leagues")
        if not actor_of(request).is_manager:
            return accounts.none()
        if request.GET.get("field_name") == "secretaries":  # a league's form is asking for suggestions
            return accounts.exclude(role=Role.DESK)
        return accounts

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """Nobody demotes or shuts out themselves, so there is always a manager."""
        if obj == request.user:
            return ["new_password", "last_login", "role", "is_active"]
        return ["new_password", "last_login"]

    @admin.display(description="Password")
    def new_password(self, account: User) -> str:
        return links(("Set a new password", reverse("admin:auth_user_password_change", args=[account.pk])))

    @admin.display(description="Leagues")
    def runs(self, account: User) -> str:
        return ", ".join(map(str, account.leagues.all())) if account.role == Role.SECRETARY else "All"

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return actor_of(request).is_manager

    has_add_permission = has_change_permission = has_view_permission

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return actor_of(request).is_manager and obj != request.user

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        account, leagues = form.instance, form.cleaned_data["leagues"]
        account.leagues.set(leagues)
        if leagues and account.role == Role.DESK:
            warning = (
                f"{account} is desk staff, so cannot run the leagues that are checked. "
                "To let them, change their role to League secretary."
            )
            self.message_user(request, warning, messages.WARNING)
        announce([topics.HOUSE])  # open screens look again at who may see them

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        super().delete_model(request, obj)
        announce([topics.HOUSE])

    def response_add(self, request: HttpRequest, obj: User, post_url_continue: str | None = None) -> Any:
        """Back to the list: the first form has asked for everything."""
        return admin.ModelAdmin.response_add(self, request, obj, post_url_continue)
