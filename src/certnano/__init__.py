"""Follow the certainty of scientific claims along citations, as signed nanopublications."""

import os

from certnano._version import __version__

# Users mine confidential manuscripts, and both libraries report usage unless told not to before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

__all__ = ["__version__"]
