import atexit
import os
import shutil
import tempfile

os.environ["AURA_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="aura-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
# Tests never touch a site that the shell's settings point to.
for _name in ("DATABASE_URL", "REDIS_URL", "AURA_SITE_URL", "AURA_S3_BUCKET", "AURA_SMTP_HOST", "AURA_BEHIND_PROXY"):
    os.environ.pop(_name, None)
os.environ["AURA_MODEL_DOWNLOAD"] = "0"  # for every command that a test starts, too
if _postgres := os.environ.get("AURA_TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = _postgres

from aura_site.settings import *
from aura_site.settings import DATA_DIR, DATABASES

if not os.environ.pop("DATABASE_URL", None):
    # A file, so that a job's heartbeat thread shares it.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
