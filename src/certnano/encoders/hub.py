"""The model hub. It is contacted only for files that its local cache lacks."""

import os
from pathlib import Path

from certnano.errors import ModelError

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def cached(repository: str, name: str) -> Path | None:
    """Read the cache's documented layout: importing the client's own lookup would slow every worker's start."""
    from huggingface_hub import constants

    model = Path(constants.HF_HUB_CACHE) / f"models--{repository.replace('/', '--')}"
    main = model / "refs" / "main"
    if not main.is_file():
        return None
    path = model / "snapshots" / main.read_text(encoding="ascii").strip() / name
    return path if path.is_file() else None


def remote_size(repository: str, name: str) -> int | None:
    """A file's size in bytes, or None if the model has no such file. Asks once, so that no network fails quickly."""
    from huggingface_hub import constants, errors, get_hf_file_metadata, hf_hub_url

    try:
        return get_hf_file_metadata(hf_hub_url(repository, name), timeout=constants.HF_HUB_ETAG_TIMEOUT).size or 0
    except errors.HfHubHTTPError as error:
        # Mirrors refuse a file that they lack with 403 or a bare 404.
        if error.response.status_code in (401, 403, 404):
            return None
        raise _unreachable(repository, error) from None
    except Exception as error:  # The hub's client has changed its HTTP library, and so its errors, between releases.
        raise _unreachable(repository, error) from None


def fetch(repository: str, name: str) -> Path | None:
    """A file from the cache, else from the hub; None if the model has no such file."""
    from huggingface_hub import hf_hub_download

    if path := cached(repository, name):
        return path
    if remote_size(repository, name) is None:
        return None
    try:
        return Path(hf_hub_download(repository, name))
    except Exception as error:
        raise _unreachable(repository, error) from None


def require(repository: str, name: str) -> Path:
    if path := fetch(repository, name):
        return path
    raise ModelError(
        f"{repository} is neither a folder here nor a model that the hub offers you (it gave no {name}); "
        "check the name, and set HF_TOKEN for a private model"
    )


def _unreachable(repository: str, error: Exception) -> ModelError:
    from huggingface_hub import constants

    cause = str(error).strip().partition("\n")[0] or type(error).__name__
    return ModelError(
        f"cannot download {repository} from the model hub at {constants.ENDPOINT} ({cause}). It is needed once: "
        "connect and try again, or copy the model's folder here and give that folder in place of its name"
    )
