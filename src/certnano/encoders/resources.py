"""Whether this machine can hold a large model, found out before it is downloaded or loaded."""

import logging
from typing import Any

from certnano.errors import ModelError

_HEADROOM = 1.15
"""Memory needed per byte of weights, activations included."""


def device() -> Any:
    import torch

    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def free_memory() -> int:
    import psutil
    import torch

    return int(torch.cuda.mem_get_info()[0] if device().type == "cuda" else psutil.virtual_memory().available)


def require_memory(name: str, weight_bytes: int) -> None:
    needed, free = weight_bytes * _HEADROOM, free_memory()
    if needed > free:
        kind = "GPU memory" if device().type == "cuda" else "memory"
        raise ModelError(
            f"{name} needs about {needed / 1e9:.1f} GB of {kind} and {free / 1e9:.1f} GB is free; "
            "use a larger machine, or leave out --encoder for the small default"
        )


def announce_download(name: str, weight_bytes: int) -> None:
    from huggingface_hub import constants

    require_memory(name, weight_bytes)
    logging.getLogger("certnano").warning(
        "Downloading %s, about %.1f GB, into %s. This happens once; press Ctrl-C to stop, and a later run carries on.",
        name,
        weight_bytes / 1e9,
        constants.HF_HUB_CACHE,
    )
