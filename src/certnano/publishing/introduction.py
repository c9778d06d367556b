"""The nanopublication that tells the network whose a key is."""

from dataclasses import replace
from pathlib import Path

from certnano.errors import IdentityError, InvalidNanopubError
from certnano.locations import profile_folder
from certnano.nanopubs.drafts.common import LICENCE, describe
from certnano.nanopubs.identity import Identity
from certnano.nanopubs.nanopub import ASSERTION, THIS, Draft, Nanopub, local
from certnano.nanopubs.parsing import read_nanopubs
from certnano.nanopubs.terms import DCT, FOAF, NPX, PROV, RDF, RDFS, Literal
from certnano.publishing.inventory import Signer, signer_of
from certnano.publishing.versions import check, mint

OWNER = "http://purl.org/vocab/frbr/core#owner"


def introduction_path() -> Path:
    return profile_folder() / "introduction.trig"


def prepared_introduction(identity: Identity) -> Nanopub | None:
    """The one that ``setup`` wrote, if it is of this identity."""
    if not introduction_path().exists():
        return None
    try:
        nanopub = read_nanopubs(introduction_path())[0]
        check(nanopub)
    except InvalidNanopubError as error:
        raise IdentityError(f"{introduction_path()} is damaged: {error}") from None
    return nanopub if signer_of(nanopub) == Signer.of(identity.agent, identity.public_key) else None


def introduce(identity: Identity, name: str, *, bot: bool) -> Nanopub:
    """For a bot, the identity is its owner's ORCID with the bot's key, and the bot's IRI lies inside the result."""
    agent = local("bot") if bot else identity.agent
    nature = [(RDF.type, NPX.Bot), (RDF.type, NPX.SoftwareAgent), (OWNER, identity.agent)] if bot else []
    draft = Draft(
        assertion=[
            *describe(agent, (FOAF.name, Literal(name)), *nature),
            *describe(
                local("key"),
                (NPX.declaredBy, agent),
                (NPX.hasAlgorithm, Literal("RSA")),
                (NPX.hasPublicKey, Literal(identity.public_key)),
            ),
        ],
        provenance=[(ASSERTION, PROV.wasAttributedTo, agent)],
        pubinfo=describe(
            THIS,
            (NPX.introduces, agent),
            (NPX.hasNanopubType, NPX.declaredBy),
            (RDFS.label, Literal(f"{'Bot' if bot else 'User'}: {name}")),
            (DCT.license, LICENCE),
        ),
    )
    return mint(draft, replace(identity, agent=agent))
