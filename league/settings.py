"""Django's settings. The environment and the settings file change them: see docs/reference/operating.md."""

import os
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import tzlocal
from django.core.management.utils import get_random_secret_key
from platformdirs import user_data_path

from league.rules.refusal import Refused
from league.settings_file import read_database_url, read_settings

DATA = Path(os.environ.get("SCORESHEET_DATA") or user_data_path("scoresheet", appauthor=False)).resolve()


def _private_file(name: str, text_if_empty: str = "") -> Path:
    """A file in the data folder that only its owner can read. SQLite gives its journal files the database's mode."""
    path = DATA / name
    try:
        DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
        path.chmod(0o600)
        if text_if_empty and not path.stat().st_size:
            path.write_text(text_if_empty)
    except OSError as error:
        raise SystemExit(f"Cannot use {path}: {error.strerror}. Set SCORESHEET_DATA to a folder of your own.") from None
    return path


SECRET_KEY = _private_file("secret-key", get_random_secret_key()).read_text().strip()

try:
    _stored = read_settings(DATA)
except Refused as error:
    raise SystemExit(str(error)) from None


def _setting(name: str) -> str:
    return os.environ.get(name) or _stored.get(name, "")


BACKUPS = Path(_setting("SCORESHEET_BACKUPS") or DATA / "backups").resolve()

# A wheel carries templates/, static/ and docs/ inside the package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent

DEBUG = False
DEMO = False
ALLOWED_HOSTS = ["*"]  # the list cannot say "any address on this network": league.views.network checks the host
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
    "axes",
]

MIDDLEWARE = [
    "league.views.network.known_hosts_only",
    "league.views.network.https_at_the_public_address",
    "league.views.network.out_of_search_engines",
    "league.views.middleware.in_centres_time_zone",
    "django.middleware.security.SecurityMiddleware",
    "league.views.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "league.views.sign_ins.session_cookie_by_connection",
    "league.views.accounts.keep_private_pages_out_of_caches",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "league.views.sign_ins.renewed_in_use",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "league.views.previews.SavedOnce",
    "league.views.middleware.PlainErrors",
    "axes.middleware.AxesMiddleware",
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
            "builtins": ["league.templatetags.bowling", "league.templatetags.centre", "django.templatetags.static"],
        },
    }
]


def _postgresql(url: str) -> dict[str, Any]:
    try:
        database = read_database_url(url)
    except ValueError as cause:
        raise SystemExit(f"DATABASE_URL cannot be used: {cause}.") from None
    # A database that has fallen silent gives an error after about ten seconds. The address may set its own limits.
    limits = {
        "connect_timeout": 5,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "keepalives_count": 3,
        "tcp_user_timeout": 11_000,  # milliseconds
    }
    database["OPTIONS"] = limits | database.get("OPTIONS", {})
    return database


def _sqlite() -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": _private_file("scoresheet.sqlite3"),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # With Django's defaults, most concurrent writes fail. FULL: an acknowledged ball survives a power cut.
            # On macOS that also takes fullfsync, which other systems ignore.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


DATABASE_URL_WITH_PASSWORD = _setting("DATABASE_URL")
DATABASES = {
    "default": _postgresql(DATABASE_URL_WITH_PASSWORD) if DATABASE_URL_WITH_PASSWORD else _sqlite(),
    # Long changes are tried here first. Being in memory, it is a separate database for each thread.
    "draft": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:", "TEST": {"MIGRATE": False}},
}
DATABASE_ROUTERS = ["league.queries.databases.Router"]

AUTH_USER_MODEL = "league.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "/desk/"
LOGOUT_REDIRECT_URL = "/"

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_HANDLER = "league.views.lockouts.Lockouts"
AXES_CLIENT_IP_CALLABLE = "league.views.lockouts.counted_address"
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "registration/locked.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

# These two win over what a manager sets. Read the result through league.queries.centre.
CENTRE_NAME = os.environ.get("SCORESHEET_CENTRE", "")
CENTRE_TIME_ZONE = os.environ.get("SCORESHEET_TIME_ZONE", "")
TIME_ZONE = "UTC"
with suppress(LookupError, ValueError, OSError):  # league.checks names a zone that does not exist
    TIME_ZONE = ZoneInfo(CENTRE_TIME_ZONE or tzlocal.get_localzone_name() or "UTC").key
USE_I18N = False
FORMAT_MODULE_PATH = "league.formats"  # the language's own formats would win over a DATE_FORMAT here

# These two win over the settings file, which a manager's form writes. Read them through queries.notices.mail_account.
MAIL_URL_WITH_PASSWORD = os.environ.get("SCORESHEET_EMAIL_URL", "")  # with that name, Django's reports hide it
DEFAULT_FROM_EMAIL = os.environ.get("SCORESHEET_EMAIL_FROM", "").strip()

DATA_UPLOAD_MAX_NUMBER_FIELDS = 12_000  # the roster sheet of the largest league
DATA_UPLOAD_MAX_MEMORY_SIZE = None  # a pasted table may be as large as a file; league.asgi limits every request
# The request is in memory already. A temporary file would fail on a full disk, before any view could say so.
FILE_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024 * 1024

STATIC_URL = "/static/"
MANUAL = _assets / "docs"
STATICFILES_DIRS = [_assets / "static", ("help/images", MANUAL / "images")]
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "axes": {"level": "ERROR"}},
}

# With http:// it is the address for the lanes, and with https:// the public one. Read it through queries.addresses.
PHONE_ADDRESS = os.environ.get("SCORESHEET_ADDRESS", "").rstrip("/")
CSRF_TRUSTED_ORIGINS = [PHONE_ADDRESS] if PHONE_ADDRESS.startswith("https://") else []
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers complain of it over plain http

SILENCED_SYSTEM_CHECKS = [
    # These ask for https everywhere. league.views.network and league.views.sign_ins decide for each request.
    "security.W004",
    "security.W008",
    "security.W012",
    "security.W016",
]
