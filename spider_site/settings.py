"""One settings file, read from the environment. With nothing set, it runs on one machine."""

from pathlib import Path
from typing import Any

import environ
import platformdirs
from csp.constants import NONE, SELF

from spider_site.local_addresses import own_host_names
from spider_site.secret_key import stored_secret_key

env = environ.Env()
SITE_DIR = Path(__file__).resolve().parent

SPIDER_DATA_DIR = Path(env.str("SPIDER_DATA_DIR", "") or platformdirs.user_data_dir("spider"))
SPIDER_DATA_DIR = SPIDER_DATA_DIR.expanduser().resolve()
SPIDER_DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
SPIDER_MESSAGE_RATE = env.float("SPIDER_MESSAGE_RATE", 40)
SPIDER_SOCKETS_PER_PLAYER = env.int("SPIDER_SOCKETS_PER_PLAYER", 32)
SPIDER_ARRIVALS_PER_ADDRESS = env.int("SPIDER_ARRIVALS_PER_ADDRESS", 300)
SPIDER_WORKER = env.bool("SPIDER_WORKER", True)

DEBUG = env.bool("SPIDER_DEBUG", False)
SECRET_KEY = env.str("SPIDER_SECRET_KEY", "") or stored_secret_key(SPIDER_DATA_DIR)
ALLOWED_HOSTS = env.list("SPIDER_ALLOWED_HOSTS", default=[]) or own_host_names()

INSTALLED_APPS = [
    "daphne",
    "spider_site",
    "game.accounts",
    "game.preferences",
    "game.play",
    "game.races",
    "game.social",
    "game.privacy",
    "game.leaderboards",
    "game.api",
    "game.analysis",
    "game.moderation",
    "game.realtime",
    "allauth",
    "allauth.account",
    "django_tasks_db",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "game.preferences.middleware.chosen_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

ROOT_URLCONF = "spider_site.urls"
ASGI_APPLICATION = "spider_site.asgi.application"
STATIC_URL = "/static/"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "game.accounts.context_processors.player",
                "game.preferences.context.preferences",
            ],
        },
    }
]

# Storage

_database: dict[str, Any] = (
    env.db_url("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": SPIDER_DATA_DIR / "spider.sqlite3"}
)
if _database["ENGINE"].endswith("sqlite3"):
    _database["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 15,
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    _database.setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 16, "timeout": 5}
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Without Redis there is one process, and it needs no channel layer to talk to itself.
CHANNEL_LAYERS: dict[str, Any] = {}
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}
if _redis_url := env.str("REDIS_URL", ""):
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [_redis_url]},
    }
    CACHES["default"] |= {"BACKEND": "game.accounts.cache.FallbackCache", "LOCATION": _redis_url}

TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["game.accounts.backends.NameBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 365 * 24 * 3600
ACCOUNT_ADAPTER = "game.accounts.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_CHANGE_EMAIL = True
# A family may share an address, and no form then tells who has an account.
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "account_email"
_per_address = f"{SPIDER_ARRIVALS_PER_ADDRESS}/10m/ip"
ACCOUNT_RATE_LIMITS = {
    "guest": _per_address,
    "signup": _per_address,
    "login": _per_address,
    "login_failed": f"{_per_address},10/5m/key",
    "reset_password": f"{_per_address},5/h/key",
    "reset_password_from_key": _per_address,
    "manage_email": "20/h/user",
    "export": "10/h/user",
}
# How many proxies of ours add to X-Forwarded-For. With none, the header is ignored.
ALLAUTH_TRUSTED_PROXY_COUNT = env.int("SPIDER_PROXIES", 0)

globals().update(env.email_url_config(env.str("EMAIL_URL", "") or "consolemail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("SPIDER_EMAIL_FROM", "") or "Spider <spider@localhost>"

# Languages

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LOCALE_PATHS = [SITE_DIR / "locale"]
TIME_ZONE = "UTC"

# Security

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": []}, "django.request": {"level": "ERROR"}},
}
