"""Nanopublications: drafted from mined papers, signed, validated, written and read back."""
