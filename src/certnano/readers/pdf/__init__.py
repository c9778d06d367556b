"""Born-digital PDFs, read by their layout: runs, lines, blocks, chunks, and then the flow of the text."""

from certnano.readers.pdf.reader import read_pdf

__all__ = ["read_pdf"]
