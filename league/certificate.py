"""The certificate that the server makes for itself, for staff on the center's network.

It is no authority, so a browser that accepts it trusts nothing else on its word.
"""

import datetime
import tempfile
from collections.abc import Sequence
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

FILE_NAME = "certificate.pem"  # with its key
LIFETIME = datetime.timedelta(days=820)  # Apple's devices refuse one of more than 825
RENEWED_WITH = datetime.timedelta(days=365)  # left, since a server may run all season without a restart


def own_certificate(folder: Path, addresses: Sequence[str]) -> Path:
    """The file for a server at those IP addresses, the likeliest first. A new one means a new warning for everyone."""
    path = folder / FILE_NAME
    if not _will_do(_read(folder), addresses):
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            staged = Path(scratch, FILE_NAME)
            staged.touch(mode=0o600)
            staged.write_bytes(_make(addresses))
            staged.replace(path)
    return path


def fingerprint(folder: Path) -> str:
    """Its SHA-256, as browsers show it, or nothing if there is no certificate."""
    certificate = _read(folder)
    return certificate.fingerprint(hashes.SHA256()).hex(" ").upper() if certificate else ""


def _read(folder: Path) -> x509.Certificate | None:
    try:
        return x509.load_pem_x509_certificate((folder / FILE_NAME).read_bytes())
    except (FileNotFoundError, ValueError):
        return None


def _will_do(certificate: x509.Certificate | None, addresses: Sequence[str]) -> bool:
    if certificate is None or certificate.not_valid_after_utc - datetime.datetime.now(datetime.UTC) < RENEWED_WITH:
        return False
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    return not addresses or ip_address(addresses[0]) in names.get_values_for_type(x509.IPAddress)


def _make(addresses: Sequence[str]) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Scoresheet")])
    start = datetime.datetime.now(datetime.UTC) - datetime.timedelta(days=1)  # for a device whose clock is slow
    names = [x509.IPAddress(ip_address(each)) for each in dict.fromkeys([*addresses, "127.0.0.1"])]
    only_for_connections = x509.KeyUsage(
        digital_signature=True,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        key_cert_sign=False,
        crl_sign=False,
        encipher_only=False,
        decipher_only=False,
    )
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(only_for_connections, critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)
