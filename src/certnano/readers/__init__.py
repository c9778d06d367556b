"""Files in, papers out. Only this package knows file formats.

Each format's reader and its libraries are imported when the first such file is met.
"""

from certnano.readers.dispatch import FORMAT_RANK, read_papers
from certnano.readers.files import discover, fingerprint
from certnano.readers.markers import loose_sentence
from certnano.readers.metadata import MetadataTable

__all__ = ["FORMAT_RANK", "MetadataTable", "discover", "fingerprint", "loose_sentence", "read_papers"]
