"""Django's settings. A centre changes them through the environment: see docs/operating.md."""

import os
from pathlib import Path
from typing import Any

import dj_database_url
import tzlocal
from django.core.management.utils import get_random_secret_key
from platformdirs import user_data_path

DATA = Path(os.environ.get("SCORESHEET_DATA") or user_data_path("scoresheet", appauthor=False)).resolve()
DATA.mkdir(mode=0o700, parents=True, exist_ok=True)

_key = DATA / "secret-key"
if not _key.exists():
    _key.touch(mode=0o600)
    _key.write_text(get_random_secret_key())
SECRET_KEY = _key.read_text()

# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent

DEBUG = False
ALLOWED_HOSTS = ["*"]
ROOT_URLCONF = "league.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "league",  # first, so that its runserver and admin templates win
    "scoring",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "league.views.middleware.content_security_policy",
    "league.views.middleware.PlainErrors",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "league.views.middleware.centre",
            ],
            "builtins": ["league.templatetags.bowling", "django.templatetags.static"],
        },
    }
]

_database: dict[str, Any]
if os.environ.get("DATABASE_URL"):
    _database = dict(dj_database_url.config(conn_max_age=None, conn_health_checks=True))
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA / "scoresheet.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # With Django's defaults, most concurrent writes fail. FULL: an acknowledged ball survives a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
DATABASES = {"default": _database}

AUTH_USER_MODEL = "league.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "/desk/"
LOGOUT_REDIRECT_URL = "/"

CENTRE_NAME = os.environ.get("SCORESHEET_CENTRE", "Scoresheet")
TIME_ZONE = os.environ.get("SCORESHEET_TIME_ZONE") or tzlocal.get_localzone_name() or "UTC"
USE_I18N = False
DATE_FORMAT = "D j M Y"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}

# Where phones on the lanes reach this server, such as http://192.168.1.20:8000. `serve --lan` fills it in.
PHONE_ADDRESS = os.environ.get("SCORESHEET_ADDRESS", "").rstrip("/")
