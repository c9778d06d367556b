"""Follow the certainty of scientific claims along citations, as signed nanopublications.

The names in ``__all__``, and the records that they return, are the public API. All other modules are internal.
"""

import os

from certnano._version import __version__
from certnano.api import classify, export, mine, query, read, to_library, trace, validate
from certnano.errors import CertnanoError

# Users mine confidential manuscripts, and both libraries report usage unless told not to before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

__all__ = [
    "CertnanoError",
    "__version__",
    "classify",
    "export",
    "mine",
    "query",
    "read",
    "to_library",
    "trace",
    "validate",
]
