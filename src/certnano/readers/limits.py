"""Limits on what is read. Each lies far above real papers, and bounds the time and memory that one file can take."""

MAX_FILE_BYTES = 200 * 2**20
"""A PDF, or an archive of LaTeX sources."""
MAX_DOCUMENT_BYTES = 32 * 2**20
"""One paper as XML, JSON or text, after decompression. In a streamed collection, one record."""
MAX_COLLECTION_BYTES = 8 * 2**30
"""A streamed collection, after decompression."""
MAX_COMPRESSION_RATIO = 200
"""Checked once more than ``RATIO_GRACE_BYTES`` have come out. Papers compress 3 to 15 times."""
RATIO_GRACE_BYTES = 8 * 2**20
MAX_ARCHIVE_MEMBERS = 200_000
MAX_NESTING = 256
"""Elements within elements. This is libxml2's own limit, and it does the counting."""
MAX_NODES = 1_000_000
"""XML tags or JSON containers in one paper. These, more than bytes, are what takes memory."""
MAX_LINES = 200_000
MAX_PAPER_CHARACTERS = 10_000_000
MAX_SENTENCE_CHARACTERS = 3000
"""A longer run of text is cut at a space."""
MAX_RANGE = 100
"""References in one range such as 3–6."""
