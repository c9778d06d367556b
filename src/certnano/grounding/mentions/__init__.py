"""Finding the spans of a paper that name terms."""
