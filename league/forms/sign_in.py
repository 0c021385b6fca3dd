"""The staff's sign-in form."""

from django.contrib.auth.forms import AuthenticationForm

from league.models import User


class SignInForm(AuthenticationForm):
    def clean_username(self) -> str:
        """The account's own spelling, since phones add a capital. Wrong passwords are counted under that too."""
        typed: str = self.cleaned_data["username"]
        names = User.objects.values_list("username", flat=True)
        alike = [name for name in names if name.casefold() == typed.casefold()]
        return alike[0] if len(alike) == 1 else typed
