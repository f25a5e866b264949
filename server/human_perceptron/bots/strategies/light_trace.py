"""The player bot's strategy for the light trace."""

from random import Random

from perceptron_protocol import commands as c


def generate_points(rng: Random) -> tuple[c.LightPoint, ...]:
    """Return the trace of a finger that taps each of three cells, and then several keys of the keypad."""
    points: list[c.LightPoint] = []
    for row in range(3):
        points.append((rng.randint(820, 940), 60 + 130 * row, rng.randint(40, 200), 1))
        for _ in range(rng.randint(4, 6)):
            x, y = 100 + 200 * rng.randrange(4), 620 + 160 * rng.randrange(3)
            points.append((x + rng.randint(-30, 30), y + rng.randint(-30, 30), rng.randint(25, 160), 1))
    return tuple(points)
