"""The type of a background job. It is apart from `Feature`, so that a worker process imports no views."""

from collections.abc import Callable

from human_perceptron.game.events import Event

# A computation that is too slow for the event loop. It is pickled, and called in a worker process.
# The runtime records its event only if the workshop still requires an equal job. A job therefore needs no
# record of its own, and neither a restart nor a change to its inputs needs handling.
BackgroundJob = Callable[[], Event]
