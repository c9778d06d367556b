"""Relations between the entities of a sentence, by a shallow grammar that abstains on whatever it does not know."""
