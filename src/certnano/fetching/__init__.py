"""Downloads open-access papers, the papers that cite them or that they cite, and vocabularies."""
