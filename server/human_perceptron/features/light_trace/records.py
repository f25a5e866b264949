"""The stored form of a light trace."""

# x and y from 0 to 1000, hundredths of a second since the point before, and 1 for a press.
LightPoints = tuple[tuple[int, int, int, int], ...]
