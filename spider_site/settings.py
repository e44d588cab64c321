"""One settings file, read from the environment. With nothing set, it runs on one machine."""

import sys
from pathlib import Path
from typing import Any

from csp.constants import NONE, SELF

from spider_site.config.connections import channel_layers, database_settings
from spider_site.config.data_folder import data_folder, stored_secret_key
from spider_site.config.environment import Environment
from spider_site.config.host_names import allowed_hosts, outbound_hosts, site_url
from spider_site.config.logs import logging_settings
from spider_site.config.mail import mail_settings

env = Environment()
SITE_DIR = Path(__file__).resolve().parent

SPIDER_DATA_DIR = data_folder(env.verbatim("SPIDER_DATA_DIR"))
SPIDER_MESSAGE_RATE = env.float("SPIDER_MESSAGE_RATE", 40)
SPIDER_SOCKETS_PER_PLAYER = env.int("SPIDER_SOCKETS_PER_PLAYER", 32)
SPIDER_SOCKETS_PER_ADDRESS = env.int("SPIDER_SOCKETS_PER_ADDRESS", 5000)
SPIDER_ARRIVALS_PER_ADDRESS = env.int("SPIDER_ARRIVALS_PER_ADDRESS", 300)
SPIDER_WORKER = env.bool("SPIDER_WORKER", True)
SPIDER_BACKUPS = env.bool("SPIDER_BACKUPS", True)
SPIDER_HTTPS = env.bool("SPIDER_HTTPS", False)
# How many trusted proxies stand in front of the site. With 0, X-Forwarded-* headers are ignored.
SPIDER_PROXIES = env.int("SPIDER_PROXIES", 0)
SPIDER_METRICS_TOKEN = env.str("SPIDER_METRICS_TOKEN", "")

DEBUG = env.bool("SPIDER_DEBUG", False)
SPIDER_SECRET_KEY = env.verbatim("SPIDER_SECRET_KEY")
SECRET_KEY = SPIDER_SECRET_KEY or stored_secret_key(SPIDER_DATA_DIR)
ALLOWED_HOSTS = allowed_hosts(env.str("SPIDER_ALLOWED_HOSTS", ""))
SPIDER_URL = site_url(env.str("SPIDER_URL", ""))
SPIDER_OUTBOUND_HOSTS = outbound_hosts(env.str("SPIDER_OUTBOUND_HOSTS", ""))

INSTALLED_APPS = [
    # It only provides this command, and would load Twisted into every other process too.
    *(["daphne"] if "runserver" in sys.argv else []),
    "spider_site",
    "game.site_settings",
    "game.accounts",
    "game.invitations",
    "game.preferences",
    "game.previews",
    "game.notices",
    "game.play",
    "game.races",
    "game.dailies",
    "game.social",
    "game.privacy",
    "game.holds",
    "game.leaderboards",
    "game.events",
    "game.clubs",
    "game.arenas",
    "game.statistics",
    "game.api",
    "game.analysis",
    "game.ladder",
    "game.puzzles",
    "game.hosting",
    "game.moderation",
    "game.realtime",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_tasks_db",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "spider_site.middleware.request_log.log_request",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "spider_site.middleware.bad_requests.sanitise_request",
    "spider_site.middleware.large_forms.decode_one_at_a_time",
    "spider_site.middleware.link_punctuation.strip_link_punctuation",
    "game.accounts.cookies.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "game.accounts.ended_sessions.SignedOutMiddleware",
    "game.preferences.middleware.chosen_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "spider_site.middleware.load_shedding.shed_load",
    "spider_site.middleware.private_site.PrivateSiteMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "spider_site.middleware.bad_requests.AdminInputMiddleware",
]

ROOT_URLCONF = "spider_site.urls"
ASGI_APPLICATION = "spider_site.asgi.application"
STATIC_URL = "/static/"
STORAGES = {"staticfiles": {"BACKEND": "spider_site.serving.static_files.CachedUrlStorage"}}

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.cache",
                "game.preferences.dates",
                "game.previews.tags",
                "game.site_settings.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "game.accounts.context_processors.accounts",
                "game.preferences.context.preferences",
                "spider_site.middleware.private_site.host_context",
            ],
        },
    }
]

# Storage

DATABASES = {"default": database_settings(env.str("DATABASE_URL", ""), SPIDER_DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", "")
CHANNEL_LAYERS = channel_layers(REDIS_URL)
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    },
    # For `{% cache %}`. Each process has its own, since a trip to Redis would cost too much.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "template_fragments",
        "KEY_FUNCTION": "spider_site.config.connections.key_with_language",
    },
}
if DEBUG:  # so that an edited template shows at once
    CACHES["template_fragments"]["BACKEND"] = "django.core.cache.backends.dummy.DummyCache"
if REDIS_URL:
    CACHES["default"] |= {"BACKEND": "game.accounts.cache.FallbackCache", "LOCATION": REDIS_URL}

TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["game.accounts.backends.NameBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
PASSWORD_HASHERS = ["game.accounts.hashers.QueuedHasher"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_ENGINE = "game.accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 3600
ACCOUNT_ADAPTER = "game.accounts.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_CHANGE_EMAIL = True
# A family may share an e-mail address. It also stops forms revealing which ones have an account.
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "account_email"
_per_address = f"{SPIDER_ARRIVALS_PER_ADDRESS}/10m/ip"
_few_per_address = f"{max(SPIDER_ARRIVALS_PER_ADDRESS // 5, 20)}/h/ip"
# A player's own limit comes first, so that one player cannot use up their address's.
ACCOUNT_RATE_LIMITS = {
    "guest": _per_address,
    "signup": _per_address,
    "login": _per_address,
    "login_failed": f"{_per_address},10/5m/key",
    "reset_password": f"{_per_address},5/h/key",
    "reset_password_from_key": _per_address,
    "manage_email": "20/h/user",
    "show_device_code": "20/h/user",
    "enter_device_code": _per_address,
    "room": f"60/10m/key,{_per_address}",
    "race": f"60/10m/key,{5 * SPIDER_ARRIVALS_PER_ADDRESS}/10m/ip",  # quick, or against a ghost
    "club": f"30/h/key,{_few_per_address}",
    "arena": f"30/h/key,{_few_per_address}",
    "report": f"20/h/key,{_few_per_address}",
    "subscribe": "60/h/key",
    "webhook": "10/h/key",
    "api": "1200/m/user",
    "api_post": "60/m/user",
    "export": "10/h/user",
    "import": "300/h/key",
    "evaluate": "120/m/key,1200/m/ip",
    "save_variation": "240/m/key",
}
ALLAUTH_TRUSTED_PROXY_COUNT = SPIDER_PROXIES
MFA_ADAPTER = "game.accounts.mfa.adapter.MFAAdapter"
MFA_SUPPORTED_TYPES = ["webauthn", "totp", "recovery_codes"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_RATE_LIMITS = {"webauthn_login": _per_address}
MFA_TOTP_TOLERANCE = 1  # the code before and the code after, for a slow hand or a wrong clock
MFA_ALLOW_UNVERIFIED_EMAIL = True  # an address names no account here, so none can be squatted
MFA_REAUTHENTICATION_REQUIRED = False  # `needs_recent_password` does it instead

globals().update(mail_settings(env.str("EMAIL_URL", "")))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("SPIDER_EMAIL_FROM", "") or "Spider <spider@localhost>"

# Languages

LANGUAGE_CODE = "en"
# Under Django's default name, another site on this host could overwrite the cookie.
LANGUAGE_COOKIE_NAME = "spider_language"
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

# The limit on a whole request body, uploads included. deploy/Caddyfile has the same limit.
DATA_UPLOAD_MAX_MEMORY_SIZE = 3_000_000

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SPIDER_HTTPS
LANGUAGE_COOKIE_SECURE = SPIDER_HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SPIDER_HTTPS else 0
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if SPIDER_PROXIES else None
# HSTS for subdomains (W005) and the browsers' preload list (W021) would bind other sites for a
# year, so they are left to the domain's owner.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

SPIDER_LOG_FORMAT = env.str("SPIDER_LOG_FORMAT", "text").lower()
LOGGING = logging_settings(SPIDER_LOG_FORMAT, env.str("SPIDER_LOG_LEVEL", "warning"))

SPIDER_MISSPELLINGS = env.misspellings()  # last, once every variable has been read
