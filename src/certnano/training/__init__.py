"""Builds the models that ship with certnano. Mining imports nothing from here."""
