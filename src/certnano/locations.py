"""Where certnano keeps things outside the output folder."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """Holds what can be rebuilt, such as compiled vocabularies and vectors."""
    return Path(os.environ.get("CERTNANO_CACHE") or platformdirs.user_cache_dir("certnano"))


def config_folder() -> Path:
    """Holds the local signing key."""
    return Path(os.environ.get("CERTNANO_CONFIG") or platformdirs.user_config_dir("certnano"))


def profile_folder() -> Path:
    """Holds the standard nanopub profile, which other nanopub tools read too."""
    return Path(os.environ.get("CERTNANO_PROFILE") or Path.home() / ".nanopub")


def rdf_folder(name: str) -> Path:
    """``ontologies``, ``shapes`` or ``templates``: at the top of a checkout, else inside the installed package."""
    package = Path(__file__).parent
    packaged = package / "rdf" / name
    return packaged if packaged.is_dir() else package.parents[1] / name
