"""Runs the stages over a corpus: incrementally, in worker processes, on one machine or many."""
