"""Telling trouble with the database, the storage or the disk, which passes, from a fault of the job itself."""

import errno

from boto3.exceptions import RetriesExceededError, S3UploadFailedError
from botocore import exceptions as s3
from django.db import InterfaceError, OperationalError

OUTAGES = (
    # The database
    OperationalError,
    InterfaceError,
    # The network
    ConnectionError,
    TimeoutError,
    # The bucket
    s3.ConnectionError,
    s3.HTTPClientError,
    s3.IncompleteReadError,
    RetriesExceededError,
    S3UploadFailedError,
)
# A disk that is full, read-only, or on a network share that has gone.
DISK_TROUBLE = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.ESTALE, errno.ENOTCONN, errno.EHOSTDOWN)
MISSING_OR_ARCHIVED = ("404", "NoSuchKey", "InvalidObjectState")  # S3's codes for trouble with the job's own file


def s3_code(error: BaseException) -> str | None:
    """The code with which S3 refused a request, such as "NoSuchKey", or None for any other error."""
    if not isinstance(error, s3.ClientError):
        return None
    return error.response.get("Error", {}).get("Code")


def is_outage(error: BaseException) -> bool:
    """Whether the same job could succeed later, with nothing changed in it or in the code."""
    if isinstance(error, s3.ClientError):
        # A bucket also refuses while its keys are being changed.
        return s3_code(error) not in MISSING_OR_ARCHIVED
    return isinstance(error, OUTAGES) or getattr(error, "errno", None) in DISK_TROUBLE
