"""The environment variables that configure a site. All are checked at the start, and a bad one is named."""

import os
import ssl
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from email.errors import MessageError
from email.headerregistry import Address
from email.utils import getaddresses
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    FilePath,
    PositiveInt,
    ValidationError,
    model_validator,
)

from processing.formats.validation import problems_in

MISSPELT = 0.9  # how like a setting's name an unknown variable must be, to be taken for a slip
OWN_BEGINNINGS = ("AURA_SMTP_", "AURA_S3_", "AURA_TLS_", "AURA_DATABASE_URL", "AURA_REDIS_URL")  # always a slip
READ_ELSEWHERE = ("AURA_DATA_DIR", "AURA_HEALTH_FILE", "AURA_WATCH_SOURCE")  # Any text will do for these.


def _address(*schemes: str) -> AfterValidator:
    """A validator for an address with one of these schemes. Its message names only the first two."""

    def check(address: str) -> str:
        try:
            parts = urlsplit(address)
            parts.port  # noqa: B018 (reading it checks it)
        except ValueError:
            raise ValueError("It is not a valid address") from None  # The error's own text may quote a password.
        lacks_host = parts.scheme in ("http", "https") and not parts.hostname
        if parts.scheme not in schemes or lacks_host:
            beginnings = " or ".join(f"{scheme}://" for scheme in schemes[:2])
            raise ValueError(f"It must be an address that starts with {beginnings}")
        return address

    return AfterValidator(check)


def _without_path(address: str) -> str:
    if urlsplit(address).path.strip("/"):
        raise ValueError("It must have no path, since AURA needs a host name of its own")
    return address.rstrip("/")


def _time_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except KeyError, ValueError, OSError:
        raise ValueError("It must be the name of a time zone, such as Asia/Seoul") from None
    return name


def _sender(text: str) -> str:
    """The sender as a header has it, which puts a name such as St. Mary in quotes."""
    try:
        [(name, address)] = getaddresses([text])
        return str(Address(name, addr_spec=address))
    except ValueError, IndexError, MessageError:
        raise ValueError("It must be one address. A name before it needs quotes if it holds a comma") from None


def _host(text: str) -> str:
    if text.count(":") == 1 or "/" in text:
        raise ValueError("It must be a host's name or number alone, with no scheme or port")
    return text


def _hosts(text: str) -> str:
    if "," in text or "/" in text:
        raise ValueError("It must be hosts' names or numbers, with spaces between")
    return text


Switch = Literal["0", "1"]


class Environment(BaseModel):
    """The site's configuration.

    Each field is the variable of the same name in capitals. docs/deployment.md says what they mean.
    """

    model_config = ConfigDict(alias_generator=str.upper, frozen=True, allow_inf_nan=False)

    aura_site_url: Annotated[str, _address("https", "http"), AfterValidator(_without_path)] = "http://127.0.0.1:8000"
    aura_extra_hosts: Annotated[str, AfterValidator(_hosts)] = ""
    aura_secret_key: str = ""
    aura_debug: Switch = "0"
    aura_behind_proxy: Switch = "0"
    aura_time_zone: Annotated[str, AfterValidator(_time_zone)] = "UTC"
    aura_tls_certificate: FilePath | None = None
    aura_tls_key: FilePath | None = None
    database_url: Annotated[str, _address("postgres", "sqlite", "postgresql", "pgsql")] = ""
    redis_url: Annotated[str, _address("redis", "rediss", "redis+socket", "sentinel")] = ""
    aura_s3_bucket: str = ""
    aura_s3_access_key: str = ""
    aura_s3_secret_key: str = ""
    aura_s3_endpoint: Annotated[str, _address("https", "http")] = ""
    aura_s3_region: str = "us-east-1"
    aura_smtp_host: Annotated[str, AfterValidator(_host)] = ""
    aura_smtp_port: int = Field(587, ge=1, le=65535)
    aura_smtp_user: str = ""
    aura_smtp_password: str = ""
    aura_smtp_security: Annotated[Literal["starttls", "tls", "none"], BeforeValidator(str.lower)] = "starttls"
    aura_mail_from: Annotated[str, AfterValidator(_sender)] = ""
    aura_worker_processes: PositiveInt | None = None
    aura_web_processes: PositiveInt | None = None
    aura_job_stale_seconds: float = Field(20, ge=2)  # A running job's heartbeat comes once a second.
    aura_paper_pose_model: FilePath | None = None
    aura_model_dir: str = ""
    aura_model_url: Annotated[str, _address("https", "http")] = ""
    aura_model_download: Switch = "1"

    @model_validator(mode="after")
    def _has_companions(self) -> Self:
        # Without keys, boto3 would go looking for others on the network.
        needs = {
            "aura_s3_bucket": ("aura_s3_access_key", "aura_s3_secret_key"),
            "aura_s3_access_key": ("aura_s3_bucket",),
            "aura_s3_endpoint": ("aura_s3_bucket",),
            "aura_tls_key": ("aura_tls_certificate",),
            "aura_smtp_user": ("aura_smtp_password",),
            "aura_smtp_password": ("aura_smtp_user",),
        }
        for name, companions in needs.items():
            for companion in companions:
                if getattr(self, name) and not getattr(self, companion):
                    raise ValueError(f"{companion.upper()} is needed with {name.upper()}")
        return self

    @model_validator(mode="after")
    def _has_usable_certificate(self) -> Self:
        if self.aura_tls_certificate:
            try:
                context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
                context.load_cert_chain(self.aura_tls_certificate, self.aura_tls_key, password="")
            except OSError:
                raise ValueError(
                    "AURA_TLS_CERTIFICATE and AURA_TLS_KEY must be a certificate and its key, in PEM without a password"
                ) from None
        return self


def read_environment(variables: Mapping[str, str] = os.environ) -> Environment:
    """Returns the checked configuration. An empty variable counts as unset.

    Raises SystemExit with a line for each bad or misspelt variable, which never quotes a value.
    """
    given = {name: value for name, value in variables.items() if value}
    problems = _misspellings(given)
    try:
        environment = Environment.model_validate(given)
    except ValidationError as error:
        problems += [f"{problem.replace('Input should', 'It should')}." for problem in problems_in(error)]
    if problems:
        raise SystemExit("\n".join(f"aura: {problem}" for problem in problems))
    return environment


def _misspellings(names: Iterable[str]) -> list[str]:
    """A line for each variable that seems meant as a setting. Other programs may set AURA_ variables too."""
    known = [*map(str.upper, Environment.model_fields), *READ_ELSEWHERE]
    problems = []
    for name in names:
        if name.startswith("AURA_") and name not in known:
            cutoff = 0 if name.startswith(OWN_BEGINNINGS) else MISSPELT
            if meant := get_close_matches(name, known, n=1, cutoff=cutoff):
                problems.append(f"{name} is no setting. Did you mean {meant[0]}?")
    return problems
