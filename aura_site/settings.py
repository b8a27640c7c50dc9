"""Settings come from environment variables, listed in docs/deployment.md. The defaults are safe to serve."""

from urllib.parse import urlsplit

import dj_database_url

from .data_folder import IN_CHECKOUT, PACKAGE, data_folder, stored_secret
from .environment import read_environment
from .log_format import LOGGING as LOGGING

env = read_environment()

DATA_DIR = data_folder()
SCRATCH_DIR = DATA_DIR / "scratch"
ASSETS_DIR = PACKAGE.parent if IN_CHECKOUT else PACKAGE
SECRET_KEY = env.aura_secret_key or stored_secret(DATA_DIR)
DEBUG = env.aura_debug == "1"

SITE_URL = env.aura_site_url
_site = urlsplit(SITE_URL)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", _site.hostname, *env.aura_extra_hosts.split()]
CSRF_TRUSTED_ORIGINS = [f"{_site.scheme}://{_site.netloc}"]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _site.scheme == "https"
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 30 * 24 * 3600  # Sent only over HTTPS.
# Django would have HSTS cover subdomains and ask for preloading. Those hosts are the hospital's, not this site's.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# With deploy/nginx.conf in front: it ends TLS, and sends the files that a view has allowed.
BEHIND_PROXY = env.aura_behind_proxy == "1"
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if BEHIND_PROXY else None

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "rest_framework",
    "django_filters",
    "drf_spectacular",
    "accounts",
    "processing",
    "evaluation",
    "analytics",
    "aura_site",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "aura_site.middleware.private_headers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.device.device_user",
    "aura_site.middleware.limit_request_size",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "aura_site.middleware.RefusalsAsMessages",
]
ROOT_URLCONF = "aura_site.urls"
WSGI_APPLICATION = "aura_site.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TIME_ZONE = env.aura_time_zone
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # a form can carry one checkbox for each video in a library
DATA_UPLOAD_MAX_NUMBER_FILES = 500  # a data set's folder
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 2**20  # a previewed table goes back to the server in its form

_embedded_database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "aura.sqlite3"}
_database = dict(dj_database_url.parse(env.database_url) if env.database_url else _embedded_database)
if _database["ENGINE"] == _embedded_database["ENGINE"]:
    pragmas = "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON"  # Erased answers are overwritten too.
    # A deferred transaction that meets another writer fails at once; an immediate one waits its turn.
    _database["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": pragmas}
DATABASES = {"default": _database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

SMTP_HOST = env.aura_smtp_host  # Without one, no mail is sent.
MAILERS = {
    "default": {
        "BACKEND": "django.core.mail.backends.smtp.EmailBackend",
        "OPTIONS": {
            "host": SMTP_HOST,
            "port": env.aura_smtp_port,
            "username": env.aura_smtp_user,
            "password": env.aura_smtp_password,
            "use_tls": env.aura_smtp_security == "starttls",
            "use_ssl": env.aura_smtp_security == "tls",
            "timeout": 10,  # seconds
        },
    }
}
_mail_domain = f"[IPv6:{_site.hostname}]" if _site.netloc.startswith("[") else _site.hostname  # RFC 5321
DEFAULT_FROM_EMAIL = env.aura_mail_from or f"aura@{_mail_domain}"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATIC_ROOT = None
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = DATA_DIR / "media"
S3_BUCKET = env.aura_s3_bucket
if S3_BUCKET:
    _bucket = {
        "bucket_name": S3_BUCKET,
        "endpoint_url": env.aura_s3_endpoint or None,
        "region_name": env.aura_s3_region,
        # By default boto3 signs for AWS's global host, which refuses or redirects for newer regions and buckets.
        "addressing_style": "path" if env.aura_s3_endpoint else "virtual",
        "access_key": env.aura_s3_access_key,
        "secret_key": env.aura_s3_secret_key,
        "signature_version": "s3v4",
        "querystring_expire": 60,  # seconds; only the proxy ever sees a signed address
        "max_memory_size": 16 * 2**20,
    }
    STORAGES = {
        "default": {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": _bucket},
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
    }
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.TemporaryFileUploadHandler"]
FILE_UPLOAD_TEMP_DIR = SCRATCH_DIR
FILE_UPLOAD_PERMISSIONS = 0o600

# A job whose worker has been silent this long goes back in the queue.
JOB_STALE_SECONDS = env.aura_job_stale_seconds
EMBEDDED_BROKER = None if env.redis_url else DATA_DIR / "broker.sqlite3"
CELERY_BROKER_URL = env.redis_url or "sqla+sqlite://"
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 1, "socket_timeout": 5}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_PROC_ALIVE_TIMEOUT = 120  # seconds in which a new process may load its networks on a busy machine
if EMBEDDED_BROKER:
    CELERY_BROKER_URL = f"sqla+sqlite:///{EMBEDDED_BROKER}"
    CELERY_BROKER_TRANSPORT_OPTIONS = {}
    CELERY_WORKER_PREFETCH_MULTIPLIER = 0  # With a limit, this transport starts one task a second.

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.tokens.ApiTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["accounts.access.IsResearcher"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "aura_site.api_conventions.Pages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "aura_site.api_conventions.refusals_as_400",
    "DEFAULT_METADATA_CLASS": None,  # The schema describes the API; OPTIONS need not.
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "AURA API",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_PERMISSIONS": ["accounts.access.IsResearcher"],
    "ENUM_NAME_OVERRIDES": {
        "Footage": "processing.models.Video.Footage",
        "JobStatus": "processing.models.Job.Status",
        "StudyStatus": "evaluation.models.Study.Status",
        "Verdict": "processing.models.Verdict",
    },
}
