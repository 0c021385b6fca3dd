from typing import Any

from django.contrib.auth.forms import BaseUserCreationForm

from league.models import User


class FirstAccountForm(BaseUserCreationForm):  # type: ignore[type-arg]  # generic only in the stubs
    class Meta:
        model = User
        fields = ("username",)
        help_texts = {"username": "Letters and digits, with no spaces."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label, self.fields["password2"].help_text = "The password again", ""
