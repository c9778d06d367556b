"""Values as the cells of a table."""

import re
from collections.abc import Mapping

_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def spreadsheet_cell(value: object) -> str:
    """A CSV cell that a spreadsheet will not run as a formula."""
    text = cell_text(value)
    dangerous = text.startswith(("=", "+", "-", "@", "\t", "\r")) and not isinstance(value, int | float)
    return f"'{text}" if dangerous and not _NUMBER.fullmatch(text) else text


def cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, Mapping):
        return "; ".join(f"{key}: {cell_text(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return "; ".join(
            " ".join(map(cell_text, item)) if isinstance(item, list | tuple) else cell_text(item) for item in value
        )
    return str(value).lower() if isinstance(value, bool) else str(value)
