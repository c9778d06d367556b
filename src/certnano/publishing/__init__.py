"""Send a mined folder to nanopub registries, and keep the record of what was sent."""

from certnano.publishing.lookup import find_nanopub

__all__ = ["find_nanopub"]
