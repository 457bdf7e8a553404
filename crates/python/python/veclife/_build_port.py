"""The program that `veclife.rust` starts to build a port. It takes the file and the function."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would wait for the build to end.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        _native.build_port(sys.argv[1], sys.argv[2])
    except RuntimeError as error:
        sys.stdout.buffer.write(str(error).encode())
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
