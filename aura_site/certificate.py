"""A self-signed certificate, for a laptop on a ward network that has no certificate authority."""

import ipaddress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

LIFETIME = timedelta(days=390)  # Browsers refuse longer ones.


def self_signed(folder: Path, host: str) -> tuple[Path, str]:
    """Returns a file in `folder` with the host's key and certificate, and the certificate's SHA-256 fingerprint.

    The file is kept until the certificate expires, so that browsers warn only once.
    """
    file = folder / f"tls-{host}.pem"
    if not file.exists() or _certificate_in(file).not_valid_after_utc < datetime.now(UTC):
        pem = _new_certificate_and_key(host)
        file.touch(mode=0o600)
        file.write_bytes(pem)
    return file, _certificate_in(file).fingerprint(hashes.SHA256()).hex(":").upper()


def _certificate_in(file: Path) -> x509.Certificate:
    return x509.load_pem_x509_certificate(file.read_bytes())


def _new_certificate_and_key(host: str) -> bytes:
    try:
        address: x509.GeneralName = x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        address = x509.DNSName(host)
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=AURA")
    now = datetime.now(UTC)
    certificate = (
        x509.CertificateBuilder(
            issuer_name=name,
            subject_name=name,
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=now - timedelta(days=1),
            not_valid_after=now + LIFETIME,
        )
        .add_extension(x509.SubjectAlternativeName([address]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    return certificate.public_bytes(Encoding.PEM) + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
