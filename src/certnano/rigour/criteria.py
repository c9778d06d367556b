"""Rigour criteria: their definitions, and named sets of them."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from certnano.errors import InputError
from certnano.userfiles import read_text

INSTRUCTION = "Given the following definitions, retrieve the appropriate document that contains the following criteria:"
"""What James et al. put before a query."""

MAX_CRITERIA = 200
MAX_DEFINITION = 5000
_DEFAULT = Path(__file__).parent / "data" / "criteria.json"
_SHAPE = '{"definitions": {"Name": "Refers to ..."}, "salient_sets": {"Set": ["Name"]}}'


@dataclass(frozen=True, slots=True, kw_only=True)
class Criteria:
    definitions: Mapping[str, str]
    sets: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    credit: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.definitions)

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps([dict(self.definitions), dict(self.sets)]).encode()).hexdigest()

    def query(self, names: Iterable[str]) -> str:
        """The named criteria with their definitions, appended into one text."""
        return " ".join(f"{name}: {self.definitions[name]}" for name in names)

    def resolve(self, names: Iterable[str]) -> tuple[str, ...]:
        """The names as spelt here, each once, whatever their case."""
        known = {name.casefold(): name for name in self.definitions}
        wanted = [name.strip() for name in names]
        if unknown := [name for name in wanted if name.casefold() not in known]:
            raise InputError(f"there is no criterion named {', '.join(unknown)}; choose from {', '.join(self.names)}")
        return tuple(dict.fromkeys(known[name.casefold()] for name in wanted))

    def to_json(self) -> str:
        document = {"credit": self.credit, "definitions": dict(self.definitions), "salient_sets": dict(self.sets)}
        return json.dumps(document, indent=2, ensure_ascii=False) + "\n"

    @classmethod
    def from_json(cls, text: str) -> Self:
        try:
            document = json.loads(text, object_pairs_hook=_without_repeats)
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(f"it is not valid JSON ({error})") from None
        if not isinstance(document, dict) or not isinstance(document.get("definitions"), dict):
            raise InputError(f"it has no definitions; a criteria file looks like {_SHAPE}")
        definitions, sets = document["definitions"], document.get("salient_sets") or {}
        if not 1 <= len(definitions) <= MAX_CRITERIA:
            raise InputError(f"it defines {len(definitions)} criteria; give 1 to {MAX_CRITERIA}")
        for name, definition in definitions.items():
            if not name or not isinstance(definition, str) or not 0 < len(definition.strip()) <= MAX_DEFINITION:
                raise InputError(
                    f"criterion '{name}' needs a name and a definition of 1 to {MAX_DEFINITION} characters"
                )
        if not isinstance(sets, dict) or len(sets) > MAX_CRITERIA or not all(map(_is_list_of_names, sets.values())):
            raise InputError(f"salient_sets must hold up to {MAX_CRITERIA} lists of criteria, as in {_SHAPE}")
        definitions = {name: " ".join(definition.split()) for name, definition in definitions.items()}
        resolve = cls(definitions=definitions).resolve
        return cls(
            definitions=definitions,
            sets={name: resolve(members) for name, members in sets.items()},
            credit=str(document.get("credit") or ""),
        )


def load_criteria(path: Path | None = None) -> Criteria:
    """Read a criteria file, by default that of James et al.'s 16 criteria."""
    text = read_text(path or _DEFAULT)
    try:
        return Criteria.from_json(text)
    except InputError as error:
        raise InputError(f"cannot use the criteria in {path}: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    seen = set()
    for key, _ in pairs:
        if key.strip().casefold() in seen:
            raise InputError(f"it names {key} twice; keep one")
        seen.add(key.strip().casefold())
    return {key.strip(): value for key, value in pairs}


def _is_list_of_names(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(name, str) for name in value)
