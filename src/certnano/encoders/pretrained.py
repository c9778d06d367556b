"""Loading transformers models: never with remote code, and never with weights silently left random."""

from pathlib import Path
from typing import Any

from certnano.encoders import hub
from certnano.encoders.sources import is_hub_id
from certnano.errors import ModelError


def load_pretrained(loader: Any, name: str, **options: Any) -> Any:
    """Call ``loader.from_pretrained`` on a folder or a hub id. The hub is asked only if its cache will not do."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    local = Path(name).is_dir()
    if not local and not is_hub_id(name):
        raise ModelError(f"{name} is neither a folder nor a hub id of the form owner/model")
    try:
        return loader.from_pretrained(name, local_files_only=True, trust_remote_code=False, **options)
    except Exception as error:  # transformers, safetensors and torch raise errors of many kinds for a bad model.
        if local:
            raise _unloadable(name, error) from None
    hub.require(name, "config.json")
    hub.remote_size(name, "config.json")  # Fails at once when offline, where transformers would retry for a minute.
    try:
        return loader.from_pretrained(name, trust_remote_code=False, **options)
    except Exception as error:
        raise _unloadable(name, error) from None


def load_model(loader: Any, name: str, *, new: tuple[str, ...] = (), **options: Any) -> Any:
    """``new`` names the parts that the checkpoint may lack because they are about to be trained."""
    model, loading = load_pretrained(loader, name, output_loading_info=True, **options)
    if missing := sorted(key for key in loading["missing_keys"] if not any(part in key for part in new)):
        raise ModelError(
            f"{name} lacks {len(missing)} weights of a {type(model).__name__}, such as {missing[0]}; "
            "it is another kind of model, or incomplete"
        )
    return model


def _unloadable(name: str, error: Exception) -> ModelError:
    cause = str(error).strip().partition("\n")[0]
    return ModelError(f"cannot load the model {name} ({cause}); check that it is whole and of the right kind")
