"""Reads `[a, b, axis, keepdims]` from each line, and prints what numpy makes of those shapes."""

import json
import math
import sys

import numpy as np


def counting(shape):
    return np.arange(1, math.prod(shape) + 1).reshape(shape)


for line in sys.stdin:
    a, b, axis, keepdims = json.loads(line)
    try:
        if b is None:
            result = counting(a).sum(axis, keepdims=keepdims)
        else:
            result = counting(a) + 10 * counting(b)
        print(json.dumps([result.shape, result.ravel().tolist()]))
    except ValueError as error:
        print(json.dumps(f"{type(error).__name__}: {error}".strip()))
