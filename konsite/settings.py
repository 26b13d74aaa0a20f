"""Safe defaults that need no set-up. `docs/operations.md` lists the environment variables."""

import os
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from django.http.request import split_domain_port

from konsite import environment, layers

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.switch("KON_DEBUG", False)

_site = environment.site()
SITE_URL = f"{_site.scheme}://{_site.netloc}" if _site else ""
# Without KON_URL, `konsite.middleware.known_host` admits this machine and its local network.
ALLOWED_HOSTS = [split_domain_port(_site.netloc)[0], "localhost", "127.0.0.1"] if _site else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if _site else []
TRUSTED_PROXIES = environment.number("KON_PROXIES", 0)
if SITE_URL.startswith("https"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    # Leaving the browsers' list takes months, so joining it is the operator's choice.
    SECURE_HSTS_PRELOAD = environment.switch("KON_HSTS_PRELOAD", False)
    # Other sites may live under the domain. The browsers' list takes it only with them.
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD or environment.switch(
        "KON_HSTS_SUBDOMAINS", False
    )
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
else:
    # Browsers log an error for this header on a plain-HTTP address.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

INSTALLED_APPS = [
    *layers.APPS,
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    # With or without keys, so that every site has the same tables.
    "allauth.socialaccount",
    "allauth.socialaccount.providers.vk",
    "allauth.socialaccount.providers.yandex",
    "allauth.socialaccount.providers.telegram",
]
MIDDLEWARE = [
    "konsite.middleware.probes",
    "konsite.middleware.known_host",
    "django.middleware.security.SecurityMiddleware",
    "konsite.middleware.secure_cookies",
    "django.middleware.gzip.GZipMiddleware",
    "konsite.middleware.content_security_policy",
    "pages.middleware.public_addresses",
    "notifications.devices.keep_subscribed",
    "accounts.sessions.Sessions",
    "django.middleware.locale.LocaleMiddleware",
    "konsite.api.guard",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "konsite.middleware.Problems",
    "accounts.middleware.preferences",
    "pages.middleware.english",
    "moderation.middleware.sanctions",
    "accounts.middleware.guests_may_sign_in",
]
ROOT_URLCONF = "konsite.urls"
ASGI_APPLICATION = "konsite.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "background.mail.for_templates",
            ],
            "libraries": {app: f"{app}.tags" for app in layers.APPS if find_spec(f"{app}.tags")},
        },
    }
]
CSRF_FAILURE_VIEW = "konsite.errors.csrf_failure"
LARGEST_REQUEST = 2_200_000
DATA_UPLOAD_MAX_MEMORY_SIZE = LARGEST_UPLOAD = 25_200_000
"""For /open/ alone, which takes collections of games, chosen or pasted."""

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": []}}
RUN_TASKS = True

REDIS_URL = (
    os.environ["REDIS_URL"] if environment.address("REDIS_URL", "redis", "rediss", "unix") else ""
)
CHANNEL_LAYERS: dict[str, Any] = {
    "default": {
        "BACKEND": "channels.layers.InMemoryChannelLayer",
        "CONFIG": {"capacity": 10_000, "group_expiry": 10**9},
    }
}
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "konsite.cache.LocalCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
if REDIS_URL:
    # Pub/sub has neither the queue capacity nor the group expiry of the list-based layer.
    # It ignores Redis's database number, so the prefix keeps sites on one server apart.
    _prefix = environment.redis_prefix(REDIS_URL, DATABASES["default"])
    _timeouts = {"socket_connect_timeout": 1, "socket_timeout": 1}
    if not REDIS_URL.startswith("unix"):
        _timeouts["socket_keepalive"] = True
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [
                {
                    "address": REDIS_URL,
                    **_timeouts,
                    "socket_timeout": 5,
                    "health_check_interval": 10,
                }
            ],
            "prefix": _prefix,
        },
    }
    CACHES["default"] = {
        "BACKEND": "konsite.redis_cache.RedisOrLocalCache",
        "LOCATION": [REDIS_URL],
        "KEY_PREFIX": _prefix,
        "OPTIONS": _timeouts,
    }

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.signin.Backend"]
PASSWORD_HASHERS = ["accounts.hashing.BoundedArgon2"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.hashing.LengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "accounts.signin.Adapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_CHANGE_EMAIL = ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_FORMS = {
    "login": "accounts.forms.SignInForm",
    "signup": "accounts.forms.RegistrationForm",
    "reset_password": "accounts.addresses.ResetForm",
    "user_token": "accounts.addresses.ResetLinkForm",
}
# Any number of accounts may claim an address, so sign-up tells nothing. One may confirm it.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "account_email"
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# Left to itself allauth also offers a code by mail, on pages that it has not translated.
ACCOUNT_REAUTHENTICATION_METHODS = {"password", "mfa"}
# An unconfirmed address keeps nobody else from using it, so it need not hold up two-factor.
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_FORMS = {"activate_totp": "accounts.forms.TwoFactorForm"}
MFA_TOTP_ISSUER = "Kon"
# A code typed just as it changes, or on a phone whose clock is a little off, still counts.
MFA_TOTP_TOLERANCE = 1
TELEGRAM_TOKEN = environment.telegram_token()
TELEGRAM_API = environment.telegram_api()
SOCIALACCOUNT_PROVIDERS = environment.sign_in_providers()
SOCIALACCOUNT_ADAPTER = "accounts.providers.adapter.Adapter"
SOCIALACCOUNT_AUTO_SIGNUP = SOCIALACCOUNT_QUERY_EMAIL = False
SOCIALACCOUNT_REQUESTS_TIMEOUT = 5
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 3600

LANGUAGE_CODE = "ru"
LANGUAGES = [("ru", "Русский"), ("en", "English")]
LOCALE_PATHS = [
    environment.PACKAGE / "locale",
    *sorted(environment.PACKAGE.parent.glob("games/rules/*/locale")),
]
TIME_ZONE = "Europe/Moscow"

STATIC_VERSION = environment.static_version(
    *map(version, ["Django", "django-htmx", "django-allauth"])
)
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / STATIC_VERSION
STATICFILES_DIRS = [environment.ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "konsite.static_files.LeanStorage"},
}

_mail = environment.mail()
EMAIL_BACKEND = "background.mail.QueueingBackend"
EMAIL_DELIVERY_BACKEND = _mail.pop("EMAIL_DELIVERY_BACKEND")
globals().update(_mail)
DEFAULT_FROM_EMAIL = os.environ.get(
    "KON_MAIL_FROM", f"kon@{_site.hostname if _site else 'localhost'}"
)

RATE_LIMITS_ON = environment.switch("KON_RATE_LIMITS", True)
# The seconds of processor time that a player may spend at once, and then in every 30 s.
_work = environment.number("KON_WORK_SECONDS", 3, least=1)
WORK_ALLOWANCES = {"requests": _work, "play": _work, "thinking": 2 * _work}
# Each is so many times in so many seconds.
RATE_LIMITS = {
    # A whole school on one network may open its club's invitation at once.
    "guests": (2000, 3600),
    "tables": (40, 600),
    "requests": (300, 10),
    "connections": (120, 60),
    "frames": (100, 5),
    "puzzles": (60, 60),
    "device_entries": (30_000, 86_400),
    "chat": (5, 10),
    "challenges": (20, 600),
    "tournaments": (10, 3600),
    "clubs": (60, 3600),
    "club_changes": (600, 600),
    "entries": (30, 600),
    "follows": (60, 600),
    "searches": (60, 60),
    "reports": (10, 86_400),
    "exports": (5, 3600),
    "settings": (30, 600),
    "known_browser": (5, 300),
}
# A whole class may be behind one address, so it gets this many players' limits and sockets.
ADDRESS_SHARES = 10
# A "key" is one name or e-mail. It goes first, so that refused guesses cost the address nothing.
ACCOUNT_RATE_LIMITS = RATE_LIMITS_ON and {
    "signup": "1500/h/ip",
    "login": "300/m/ip",
    "login_failed": "5/5m/key,200/5m/ip",
    "reset_password": "5/10m/key,100/10m/ip",
    "reset_password_from_key": "200/10m/ip",
    "confirm_email": "1/m/key,10/h/key",
}
MOST_OPEN_TABLES = 30
MOST_SOCKETS = 40
BOT_PROCESSES = environment.number("KON_BOT_PROCESSES", 1, least=1)
MOST_NICENESS = environment.number("KON_MOST_NICENESS", 19)
METRICS_TOKEN = os.environ.get("KON_METRICS_TOKEN", "")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"},
        "json": {"()": "konsite.logs.JsonFormatter"},
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "json" if environment.switch("KON_JSON_LOGS", bool(_site)) else "text",
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "kon": {"level": "INFO"}},
}
