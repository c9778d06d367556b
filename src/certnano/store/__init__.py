"""SPARQL over a mined folder or a remote endpoint, with the same stored queries for both."""

from certnano.store.local import open_store
from certnano.store.running import Solutions, select
from certnano.store.sparql import refuse_federation

__all__ = ["Solutions", "open_store", "refuse_federation", "select"]
