"""James et al.'s pipeline for finding a field's own rigour criteria in labelled papers. Mining never imports it."""
