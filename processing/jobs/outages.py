"""Telling trouble with the database, the storage or the disk, which passes, from a fault of the job itself."""

import errno

from boto3.exceptions import RetriesExceededError, S3UploadFailedError
from botocore import exceptions as s3
from django.db import InterfaceError, OperationalError

OUTAGES = (
    *(OperationalError, InterfaceError, ConnectionError, TimeoutError),
    *(s3.ConnectionError, s3.HTTPClientError, s3.IncompleteReadError, RetriesExceededError, S3UploadFailedError),
)
# A disk that is full, read-only, or on a network share that has gone.
DISK_TROUBLE = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.ESTALE, errno.ENOTCONN, errno.EHOSTDOWN)


def is_outage(error: BaseException) -> bool:
    """Whether the same job could succeed later, with nothing changed in it or in the code."""
    if isinstance(error, s3.ClientError):
        # A bucket also refuses while its keys are being changed. Only a missing file is the job's own trouble.
        return error.response.get("Error", {}).get("Code") not in ("404", "NoSuchKey")
    return isinstance(error, OUTAGES) or getattr(error, "errno", None) in DISK_TROUBLE
