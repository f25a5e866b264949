"""Ballots: on a contested object's label, on the exercise that a run had, and on the saboteur."""
