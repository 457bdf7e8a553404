"""Reads `[slice, rows]` from each line, and prints what numpy selects from the padded field."""

import json
import sys

import numpy as np

for line in sys.stdin:
    text, rows = json.loads(line)
    padded = np.pad([[int(digit) for digit in row] for row in rows], 1)
    places = np.arange(padded.size).reshape(padded.shape)
    index = eval(f"np.s_[{text}]", {"np": np, "h": len(rows), "w": len(rows[0])})
    try:
        selected = places[index]
    except (IndexError, ValueError) as error:
        print(json.dumps(str(error)))
    else:
        values = "".join(map(str, padded[index].flat))
        print(json.dumps([selected.shape, selected.ravel().tolist(), values]))
