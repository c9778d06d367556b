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
_ORCID = re.compile(r"(?:https?://)?(?:orcid\.org/)?((?:\d{4}-){3}\d{3}[\dX])/?")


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
    if profile := profile_path():
        return _from_profile(profile)
    if not local_key_path().exists():
        create_key(local_key_path())
    return identity_of(read_key(local_key_path()))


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


def _from_profile(path: Path) -> Identity:
    # Read as plain YAML: importing the nanopub library takes a second, and it refuses nanopub-java's profiles.
    try:
        profile = yaml.safe_load(read_text(path))
    except yaml.YAMLError:
        profile = None
    if not isinstance(profile, dict):
        raise IdentityError(f"{path} is not a nanopub profile: it should be YAML with orcid_id and private_key")
    agent = str(profile.get("orcid_id") or "").strip()
    if orcid := _ORCID.fullmatch(agent):
        agent = f"https://orcid.org/{orcid.group(1)}"
    if not is_iri(agent):
        raise IdentityError(f"{path}: orcid_id should be like https://orcid.org/0000-0002-1825-0097")
    key_file = os.path.expanduser(str(profile.get("private_key") or "id_rsa"))
    if len(key_file) > 500:
        raise IdentityError(f"{path}: private_key should be the path of the key's file, not the key")
    return identity_of(read_key(path.parent / key_file), agent)
