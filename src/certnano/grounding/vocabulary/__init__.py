"""From vocabulary files to a compiled, cached table of names."""
