"""Reads `[source, method, input]` from each line, and runs that source as life.py."""

import io
import json
import sys

for source, method, problem in map(json.loads, sys.stdin.readlines()):
    sys.stdin, sys.argv = io.StringIO(problem), ["life.py", "--method", method]
    exec(source, {"__name__": "__main__"})
