"""Who signs: the user's nanopub profile, else a key made on this machine."""

import base64
import hashlib
import os
import re
import secrets
from dataclasses import dataclass, field
from pathlib import Path

import yaml
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from certnano.errors import IdentityError, InputError
from certnano.locations import config_folder, profile_folder
from certnano.nanopubs.terms import is_iri
from certnano.userfiles import read_text

_ANONYMOUS = "https://w3id.org/certnano/key/"
_ORCID = re.compile(r"(?:https?://)?(?:(?:www\.)?orcid\.org/)?((?:\d{4}-){3}\d{3}[\dX])/?", re.ASCII | re.IGNORECASE)


@dataclass(frozen=True, slots=True, kw_only=True)
class Identity:
    """Plain data, so that it can travel to workers."""

    agent: str
    """The IRI of the creator and signer."""
    public_key: str
    private_key: bytes = field(repr=False)
    """PKCS#8 DER."""

    @property
    def anonymous(self) -> bool:
        return self.agent.startswith(_ANONYMOUS)


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile:
    """What the standard nanopub profile says."""

    agent: str
    name: str | None
    key_file: Path
    introduction: str | None


def identity_of(key: rsa.RSAPrivateKey, agent: str | None = None) -> Identity:
    """With no agent, the key stands for an anonymous one."""
    der = serialization.Encoding.DER
    public = base64.b64encode(key.public_key().public_bytes(der, serialization.PublicFormat.SubjectPublicKeyInfo))
    return Identity(
        agent=agent or _ANONYMOUS + hashlib.sha256(public).hexdigest()[:32],
        public_key=public.decode(),
        private_key=key.private_bytes(der, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()),
    )


def generate_key() -> rsa.RSAPrivateKey:
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


def local_key_path() -> Path:
    return config_folder() / "id_rsa"


def profile_path() -> Path | None:
    """The nanopub library writes ``profile.yml``, and nanopub-java ``profile.yaml``."""
    return next((path for name in ("profile.yml", "profile.yaml") if (path := profile_folder() / name).exists()), None)


def load_identity() -> Identity:
    if path := profile_path():
        profile = read_profile(path)
        return identity_of(read_key(profile.key_file), profile.agent)
    if not local_key_path().exists():
        create_key(local_key_path())
    return identity_of(read_key(local_key_path()))


def existing_identity() -> Identity:
    """For commands that need the key which signed a folder: a new one would be of no use."""
    if not profile_path() and not local_key_path().exists():
        raise IdentityError("you have no signing key here; run `certnano setup`, then `certnano resign DIR`")
    return load_identity()


def create_key(path: Path) -> None:
    """Write a new key that only its owner can read. A key that is already there is never replaced."""
    partial = path.with_name(f".{secrets.token_hex(8)}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(base64.b64encode(identity_of(generate_key()).private_key))
        os.link(partial, path)
    except OSError as error:
        if not path.exists():
            raise IdentityError(f"cannot write a signing key to {path}: {error.strerror}") from None
    finally:
        if partial.exists():
            partial.unlink()


def read_key(path: Path) -> rsa.RSAPrivateKey:
    """Base64 DER as nanopub tools write it, with or without PEM's armour."""
    try:
        body = re.sub(r"-----[A-Z ]+-----", "", read_text(path))
        key = serialization.load_der_private_key(base64.b64decode(body), password=None)
    except InputError as error:
        raise IdentityError(f"the signing key is not usable: {error}") from None
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, rsa.RSAPrivateKey):
        raise IdentityError(f"{path} is not an unencrypted RSA private key")
    return key


def parse_orcid(text: str) -> str:
    """The IRI of an ORCID whose check digit (ISO 7064 MOD 11-2) is right."""
    match = _ORCID.fullmatch(text.strip())
    if not match:
        raise IdentityError("an ORCID looks like 0000-0002-1825-0097")
    orcid = match.group(1).upper()
    total = 0
    for digit in orcid.replace("-", "")[:-1]:
        total = (total + int(digit)) * 2
    if "0123456789X"[(12 - total % 11) % 11] != orcid[-1]:
        raise IdentityError(f"{orcid} is not an ORCID: its check digit is wrong, so look for a typing error")
    return f"https://orcid.org/{orcid}"


def read_profile(path: Path) -> Profile:
    # Read as plain YAML: importing the nanopub library takes a second, and it refuses nanopub-java's profiles.
    try:
        fields = yaml.safe_load(read_text(path))
    except (yaml.YAMLError, ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise IdentityError(f"{path} is not a nanopub profile: it should be YAML with orcid_id and private_key")

    def text(name: str) -> str:
        return str(fields.get(name) or "").strip()

    agent = text("orcid_id")
    if orcid := _ORCID.fullmatch(agent):
        agent = f"https://orcid.org/{orcid.group(1).upper()}"
    if not is_iri(agent):
        raise IdentityError(f"{path}: orcid_id should be like https://orcid.org/0000-0002-1825-0097")
    key_file = os.path.expanduser(text("private_key") or "id_rsa")
    if len(key_file) > 500:
        raise IdentityError(f"{path}: private_key should be the path of the key's file, not the key")
    return Profile(
        agent=agent,
        name=text("name") or None,
        key_file=path.parent / key_file,
        introduction=text("introduction_nanopub_uri") or None,
    )
