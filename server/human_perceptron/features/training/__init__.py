"""The `train` activity: runs, rounds, worksheets, rulings and points. Also the practice round."""
