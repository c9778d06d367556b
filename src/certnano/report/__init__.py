"""Self-contained HTML pages: the report on a corpus, and in ``review``, the review of one manuscript."""

from certnano.report.corpus import write_report

__all__ = ["write_report"]
