"""What armed exercises do to a run's bag, test and rounds.

Training and matches apply these effects, so any feature may import this package.
"""
