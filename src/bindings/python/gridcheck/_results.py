"""What the results that hold arrays have in common."""

import numpy as np


class ComparedByValue:
    """For a dataclass, whose own `==` would ask an array whether it is true."""

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return all(np.array_equal(mine, vars(other)[name]) for name, mine in vars(self).items())
