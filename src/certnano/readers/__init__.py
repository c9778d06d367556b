"""Files in, papers out. Only this package knows file formats."""
