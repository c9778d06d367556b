"""The output folder: its layout, its records and its catalogue."""

from certnano.folder.output import OutputFolder
from certnano.folder.summary import Options, Summary

__all__ = ["Options", "OutputFolder", "Summary"]
