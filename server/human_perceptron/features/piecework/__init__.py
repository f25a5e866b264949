"""The `piecework` activity: an auction of arithmetic tasks, in which demand sets the wage."""
