"""Create or adopt the standard nanopub profile. No key is ever replaced."""

import re
from dataclasses import dataclass
from pathlib import Path

import yaml

from certnano.atomic import replacing
from certnano.errors import IdentityError
from certnano.locations import profile_folder
from certnano.nanopubs.identity import (
    Identity,
    create_key,
    identity_of,
    parse_orcid,
    profile_path,
    read_key,
    read_profile,
)
from certnano.nanopubs.nanopub import Nanopub
from certnano.nanopubs.trig import to_trig
from certnano.publishing.introduction import OWNER, introduce, introduction_path, prepared_introduction
from certnano.publishing.inventory import signer_of
from certnano.userfiles import read_text


@dataclass(frozen=True, slots=True, kw_only=True)
class Setup:
    identity: Identity
    name: str
    profile: Path
    new_key: bool
    introduction: Nanopub | None
    """None if the profile names one that another tool published."""


def set_up(*, orcid: str | None, name: str | None, bot: bool) -> Setup:
    """With ``bot``, the name is the bot's and the ORCID its owner's."""
    folder, existing = profile_folder().absolute(), profile_path()
    person = parse_orcid(orcid) if orcid else None
    profile = read_profile(existing) if existing else None
    name = " ".join((name or (profile and profile.name) or "").split())
    if not (name and (profile or person)):
        raise IdentityError("give your --name" if profile else "give your --orcid and --name to create a profile")
    key_file = profile.key_file.absolute() if profile else folder / "id_rsa"
    public_file = key_file.with_name(key_file.name + ".pub")
    if new_key := not profile and not key_file.exists():
        if public_file.exists():
            raise IdentityError(f"{public_file} has no private key beside it; restore {key_file}, or move it away")
        create_key(key_file)
    elif bot and not profile:
        raise IdentityError(f"a bot needs a key of its own, and {key_file} exists; {_ELSEWHERE}")
    identity = identity_of(read_key(key_file), profile.agent if profile else person)
    introduction = prepared_introduction(identity)
    if profile:
        _check_same(identity, introduction, person, bot=bot, renamed=profile.name not in (None, name))
    _keep_public_key(public_file, identity)
    if not introduction and not (profile and profile.introduction):
        introduction = introduce(identity, name, bot=bot)
        _write(introduction_path(), to_trig(introduction))
        identity = identity_of(read_key(key_file), signer_of(introduction).agent)
    if not (path := folder / "profile.yml").exists():
        fields = {
            "orcid_id": identity.agent,
            "name": name,
            "public_key": str(public_file),
            "private_key": str(key_file),
            "introduction_nanopub_uri": introduction.uri if introduction else profile and profile.introduction,
        }
        # The nanopub library reads it in the locale's encoding, so it is kept to ASCII.
        _write(path, yaml.safe_dump(fields, sort_keys=False, width=10_000))
    return Setup(identity=identity, name=name, profile=path, new_key=new_key, introduction=introduction)


_ELSEWHERE = "for another identity, set CERTNANO_PROFILE to an empty folder"


def _check_same(
    identity: Identity, introduction: Nanopub | None, person: str | None, *, bot: bool, renamed: bool
) -> None:
    owners = introduction.assertion.objects(identity.agent, OWNER) if introduction else []
    if renamed or (bot and not owners) or (person and person not in (owners or [identity.agent])):
        raise IdentityError(
            f"{profile_folder()} already holds the profile of {identity.agent}, which is not changed; {_ELSEWHERE}"
        )


def _keep_public_key(path: Path, identity: Identity) -> None:
    if not path.exists():
        _write(path, identity.public_key)
    elif re.sub(r"-----[A-Z ]+-----|\s", "", read_text(path)) != identity.public_key:
        raise IdentityError(f"{path} is not the public half of the private key beside it; move it away")


def _write(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())
