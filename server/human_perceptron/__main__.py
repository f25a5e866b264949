"""The entry point of `python -m human_perceptron`."""

import os
import sys

# Worker processes import this module too, and must not run the CLI.
if __name__ == "__main__":
    # `python -m` puts the current directory first in sys.path, where a user's file could shadow any module.
    if sys.path[0] == os.getcwd():
        del sys.path[0]

    from human_perceptron.cli import main

    main()
