from django.contrib import admin
from django.contrib.auth.views import LoginView
from django.urls import include, path

from league.forms.sign_in import SignInForm
from league.views import accounts, reach
from league.views.health import healthz
from league.views.sign_ins import private_connection_only

handler500 = "league.views.middleware.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("centre/reach/", reach.answer, name="centre-reach"),
    path("accounts/login/", private_connection_only(LoginView.as_view(form_class=SignInForm)), name="login"),
    path("accounts/logout/", accounts.SignOut.as_view(), name="logout"),
    path("accounts/first/<str:token>/", private_connection_only(accounts.first_account), name="first-account"),
    path("accounts/demo/<str:token>/", private_connection_only(accounts.demo_sign_in), name="demo-sign-in"),
    path("", include("league.views.desk.urls")),
    path("", include("league.views.public.urls")),
    path("", include("league.views.money.urls")),
    path("", include("league.views.pots.urls")),
    path("", include("league.views.history")),
    path("", include("league.views.house.urls")),
    path("", include("league.views.office.urls")),
    path("", include("league.views.files.urls")),
    path("", include("league.views.files.move_in")),
    path("", include("league.views.centre")),
    path("", include("league.views.help")),
    path("admin/", admin.site.urls),
]
