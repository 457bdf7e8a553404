"""Follows the turns of a user's loops, to see what one turn needs from another.

`rewriter` makes the user's functions tell a `Watcher` about every read and write. `memory` keeps
the turn that last wrote each name, cell and entry. A read of an earlier turn's write is a tie, and
each value remembers the ties that it was made from. From those, `kinds` says what kind a loop is.
"""
