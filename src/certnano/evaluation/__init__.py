"""Measures each stage against labelled data. Mining imports nothing from here."""
