"""The messages between the command and the harness. ../../src/protocol/mod.rs describes them."""

from __future__ import annotations

import json
import os
from typing import Any

MARK = b"\x1e"


class Channel:
    """Takes over stdin and stdout, so that a user's code can neither read nor write a message."""

    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def receive(self) -> tuple[dict[str, Any], bytes] | None:
        header = self.requests.readline()
        if not header:
            return None
        text, _, numbers = self.requests.read(int(header.removeprefix(MARK))).partition(b"\n")
        return json.loads(text), numbers

    def send(self, fields: dict[str, Any], numbers: bytes | bytearray = b"") -> None:
        # A string may hold half of a surrogate pair, which is not Unicode.
        text = json.dumps(fields, ensure_ascii=False).encode(errors="replace") + b"\n"
        self.replies.write(b"%s%d\n%s" % (MARK, len(text) + len(numbers), text))
        self.replies.write(numbers)
        self.replies.flush()
