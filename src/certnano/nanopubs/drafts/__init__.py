"""What each kind of nanopublication says. The shapes in ``shapes/`` state the same as constraints."""
