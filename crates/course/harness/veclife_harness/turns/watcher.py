"""The hooks that rewritten code calls."""

from __future__ import annotations

import contextlib
import inspect
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import Any

import numpy as np

from . import calls, objects, places
from .loops import Access, Loop, Origin, Run, Turn, Way, merged, outwards
from .memory import Memory
from .places import Held, gathered, opened, through
from .sites import SITES, Site

WATCHER = "__veclife_turns__"
WAYS = {way.value: way for way in Way}
# A slice is checked on the inputs that use its subscript at most this often.
MOST_ACCESSES = 600
Lambda = Callable[[], Any]


class Echo:
    """`echo[1:]` is the slice, and `echo.__x` is the name as Python spells it inside a class."""

    def __getitem__(self, index: Any) -> Any:
        return index

    def __getattribute__(self, name: str) -> str:
        return name


class Watcher:
    """It watches one call. A hook's `number` is its site's, and its `mark` comes from `mark`."""

    echo = Echo()
    # For the hooks that know which kind of site their number stands for.
    sites: list[Any] = SITES

    def __init__(self, top: Loop, files: Collection[str], input_number: int, most_steps: int):
        self.top, self.files, self.input_number = top, files, input_number
        self.memory = Memory(most_steps)
        self.reached: set[Site] = set()
        self.arguments: dict[str, Held] = {}
        # The origins of the total in a test such as `if d < best`.
        self.compared: list[Origin] = []
        self.last_items: dict[Site | None, places.Item] = {}
        self.accesses: dict[tuple[Loop, Any], list[Access]] = {}
        self.access_counts: Counter[Site] = Counter()

    def mark(self) -> int:
        return len(self.memory.pending)

    def reach(self, number: int) -> bool:
        self.reached.add(SITES[number])
        return True

    def give_up(self, number: int) -> bool:
        self.memory.give_up(SITES[number])
        return True

    def hold(self, mark: int, value: Any) -> Held:
        return Held(value, gathered(self.memory, mark))

    def operand(self, number: int, way: str, mark: int, value: Any) -> Any:
        memory = self.memory
        if not objects.is_fixed(value):
            memory.read_whole(SITES[number], [value])
        if len(memory.pending) > mark:
            is_joined = way == Way.SUM and isinstance(value, str | list | tuple)
            memory.pending += through(Way.JOIN if is_joined else WAYS[way], gathered(memory, mark))
        return value

    def shallow(self, mark: int, value: Any) -> Any:
        """An operand whose contents are not looked at."""
        self.memory.pending += through(Way.OTHER, gathered(self.memory, mark))
        return value

    def effect(self, number: int, mark: int, value: Any) -> Any:
        """A value that is printed, yielded or put into a new list."""
        held = self.hold(mark, value)
        origins = through(Way.OTHER, opened(self.memory, SITES[number], held))
        self.memory.note_uses(SITES[number], self.memory.with_control(origins))
        self.memory.pending += origins
        return value

    def value(self, number: int, function: Lambda) -> Any:
        site, value = SITES[number], function()
        self.memory.read_name(site, *places.name_in(function))
        if isinstance(value, np.ndarray | list | dict | set):
            self.memory.named.append((self.memory.turn, site.text, value))
        return value

    def name(self, number: int, function: Lambda) -> places.Name:
        return places.Name(self.memory, SITES[number], function)

    def counter(self, number: int, function: Lambda) -> places.Name:
        return places.Counter(self.memory, SITES[number], function)

    def bound(self, number: int, *functions: Lambda) -> bool:
        """Names that a `with`, a `def` or a comprehension has just set."""
        for function in functions:
            self.name(number, function).store(Held(None, ()))
        return True

    def attribute(self, number: int, thing: Any, name: str) -> places.Attribute:
        return places.Attribute(self.memory, SITES[number], thing, name)

    def item(self, number: int, mark: int, holder: Any, index: Any) -> places.Item:
        site = self.sites[number]
        item = places.item(self.memory, site, self.hold(mark, holder), index)
        item.inner = self.last_items.get(site.inner)
        if site.is_inner:
            self.last_items[site] = item
        elif self.memory.turn:
            self.note_access(self.memory.turn, item)
        return item

    def note_access(self, turn: Turn, item: places.Item) -> None:
        self.access_counts[item.site] += 1
        if self.access_counts[item.site] <= MOST_ACCESSES:
            self.accesses.setdefault((turn.run.loop, item.site), []).append(access(turn, item))

    def keep_accesses(self) -> None:
        """Only those of a whole call show all the cells that a subscript touches."""
        for (loop, site), accesses in self.accesses.items():
            if self.access_counts[site] <= MOST_ACCESSES:
                loop.accesses[site] += accesses

    def contains(self, number: int, value: Any, holder: Any) -> bool:
        if isinstance(holder, dict | set):
            self.memory.read(SITES[number], holder, [value])
        else:
            self.memory.read_whole(SITES[number], [holder])
        if isinstance(holder, Iterator):
            self.memory.give_up(SITES[number], holder)
        return value in holder

    def unpacked(self, number: int, held: Held) -> Held:
        mark = self.mark()
        values = list(calls.Items(self.memory, SITES[number], held.value))
        self.memory.read_length(SITES[number], held.value)
        origins = [*held.origins, *gathered(self.memory, mark)]
        return Held(values, through(Way.OTHER, merged(origins)))

    def spread(self, number: int, held: Held) -> list[Held]:
        unpacked = self.unpacked(number, held)
        return list(map(unpacked.part, unpacked.value))

    def spread_keywords(self, number: int, held: Held) -> dict[str, Held]:
        origins = through(Way.OTHER, opened(self.memory, SITES[number], held))
        return {name: Held(value, origins) for name, value in held.value.items()}

    def call(self, number: int, callee: Held, /, *given: Held, **named: Held) -> Any:
        memory, function = self.memory, callee.value
        memory.spend(2)
        is_plain = inspect.isfunction(function) or inspect.ismethod(function)
        code = getattr(function, "__code__", None) if is_plain else None
        if code is None or WATCHER not in code.co_names:
            if code and code.co_filename in self.files:
                memory.give_up(SITES[number])
            return calls.call(memory, SITES[number], callee, list(given), named)
        parameters = code.co_varnames[inspect.ismethod(function) : code.co_argcount]
        passed = dict(zip(parameters, given, strict=False))
        passed |= {name: held for name, held in named.items() if name in parameters}
        is_generator = bool(code.co_flags & inspect.CO_GENERATOR)
        self.arguments = {} if is_generator or code.co_name == "<lambda>" else passed
        # The arguments that `enter` will not see count for all that the function does.
        others = (held for held in (callee, *given, *named.values()) if held.origins)
        unseen = (held for held in others if not calls.is_among(held, self.arguments.values()))
        origins = through(Way.OTHER, merged(origin for held in unseen for origin in held.origins))
        memory.pending += origins
        with self.controlled_by(origins):
            result = function(
                *(held.value for held in given), **{k: v[0] for k, v in named.items()}
            )
        return self.resumable(result) if is_generator else result

    def enter(self, number: int, *parameters: Lambda) -> None:
        arguments, self.arguments = self.arguments, {}
        for function in parameters:
            place = self.name(number, function)
            if (held := arguments.get(place.name)) and held.origins:
                place.store(held)

    def resumable(self, generator: Any) -> Iterator[Any]:
        """A generator's turns are not inside those of the loop that takes its items."""
        memory = self.memory

        def resumed(state: tuple[Turn | None, Any]) -> Iterator[Any]:
            while True:
                outside = memory.turn, memory.control
                memory.turn, memory.control = state
                try:
                    value = next(generator)
                except StopIteration:
                    return
                finally:
                    state = memory.turn, memory.control
                    memory.turn, memory.control = outside
                yield value

        result = resumed((memory.turn, memory.control))
        memory.note_birth(result)
        return result

    def compare_total(self, way: str, is_a_place: bool, mark: int, value: Any) -> Any:
        """The `best` of `if d < best`."""
        origins = gathered(self.memory, mark)
        for origin in origins:
            loop = origin.turn.run.loop
            loop.kept.setdefault(origin.tie.earlier, WAYS[way])
            loop.kept_places |= {origin.tie.earlier} if is_a_place else set()
        self.compared += through(WAYS[way], origins)
        return value

    def ignored(self, mark: int, value: Any) -> Any:
        """A test that only asks whether a total has begun. Its ties count, but it is no use."""
        gathered(self.memory, mark)
        return value

    def is_true(self, number: int, mark: int, value: Any) -> bool:
        if isinstance(value, list | dict | set):
            after_the_name = self.mark()
            self.memory.read_length(SITES[number], value)
            return bool(self.shallow(mark, self.ignored(after_the_name, value)))
        return bool(self.operand(number, Way.OTHER, mark, value))

    def choice(self, value: Any) -> Any:
        """The test of `d if d < best else best`."""
        self.memory.pending += self.compared
        self.compared = []
        return value

    @contextlib.contextmanager
    def branch(self, number: int, test: Held) -> Iterator[bool]:
        site, memory = self.sites[number], self.memory
        compared, self.compared = tuple(self.compared), []
        memory.note_uses(site, test.origins)
        is_true = bool(test.value)
        origins = merged([*test.origins, *(compared if is_true else through(Way.OTHER, compared))])
        if origins and site.loops_ended is not None:
            ended = list(outwards(memory.turn))[: site.loops_ended]
            others = (origin for origin in origins if origin.turn not in ended)
            memory.lasting = through(Way.OTHER, merged([*memory.lasting, *others]))
        with self.controlled_by(origins):
            yield is_true

    @contextlib.contextmanager
    def controlled_by(self, origins: tuple[Origin, ...]) -> Iterator[None]:
        outside = self.memory.control
        if origins:
            self.memory.control = merged([*outside, *origins])
        try:
            yield
        finally:
            self.memory.control = outside

    @contextlib.contextmanager
    def loop(self, number: int, source: Held | None = None) -> Iterator[Run]:
        memory, outer = self.memory, self.memory.turn
        origins = source.origins if source else ()
        if source:
            mark = self.mark()
            memory.read_length(SITES[number], source.value, lambda: self.sites[number].source)
            origins = through(Way.OTHER, merged([*origins, *gathered(memory, mark)]))
        run = Run((outer.run.loop if outer else self.top).loop_at(self.sites[number]), outer)
        try:
            with self.controlled_by(origins):
                yield run
        finally:
            self.close(run)

    def next_turn(self, run: Run) -> None:
        self.memory.spend(2)
        run.turn.is_over = True
        self.memory.turn = run.turn = Turn(run, run.count)

    def close(self, run: Run) -> None:
        if run.turn in outwards(self.memory.turn):
            self.memory.turn = run.outer
        run.is_open, run.turn.is_over = False, True
        turns, loop = run.loop.turns, run.loop
        is_uneven = turns.get(self.input_number, run.count) != run.count
        loop.is_ragged |= is_uneven and not (loop.header.is_while or loop.header.exit)
        turns[self.input_number] = max(run.count, turns.get(self.input_number, 0))

    def turns(self, number: int, run: Run, source: Held) -> Iterator[Held]:
        """`number` is the site of what a `for` takes its items from."""
        items = calls.Items(self.memory, SITES[number], source.value)
        while True:
            self.next_turn(run)
            mark = self.mark()
            try:
                value = next(items)
            except StopIteration:
                return self.close(run)
            run.count += 1
            run.turn.values = positions(source.value, value)
            if run.count == 1:
                parts = value if type(value) is tuple else [value]
                run.loop.has_text |= any(isinstance(part, str) and len(part) > 1 for part in parts)
                run.loop.has_records |= any(map(is_record, parts))
            yield self.hold(mark, value)

    def start_turn(self, run: Run, counter: Lambda | None = None) -> Run:
        """The test of a `while` belongs to the turn that it starts."""
        self.next_turn(run)
        if counter and isinstance(position := counter(), int | np.integer):
            run.turn.values = (int(position),)
        return run

    def goes_on(self, number: int, run: Run, held: Held) -> bool:
        self.memory.note_uses(SITES[number], held.origins)
        if not held.value:
            self.close(run)
            return False
        run.count += 1
        outer = (origin for origin in held.origins if origin.turn is not run.turn)
        self.memory.lasting = through(Way.OTHER, merged([*self.memory.lasting, *outer]))
        return True

    def comprehension(self, number: int, source_number: int, source: Held) -> Iterator[Any]:
        self.memory.pending += through(Way.OTHER, source.origins)
        with self.loop(number, source) as run:
            for held in self.turns(source_number, run, source):
                if len(run.loop.header.variables) > 1:
                    held = Held(held.value, opened(self.memory, SITES[source_number], held))
                self.memory.pending += through(Way.OTHER, held.origins)
                yield held.value


def is_record(value: Any) -> bool:
    return isinstance(value, dict) or (objects.is_opaque(value) and not isinstance(value, Iterator))


def positions(source: Any, item: Any) -> tuple[int, ...]:
    """The part of a loop's item that counts positions."""
    if isinstance(source, range):
        return (item,)
    if isinstance(source, np.ndindex):
        return tuple(item)
    return (item[0],) if isinstance(source, enumerate) else ()


def access(turn: Turn, item: places.Item) -> Access:
    """`a[i][j]` counts as `a[i, j]`. The shape is empty if the holder is no array and no list."""
    index = item.index if isinstance(item.index, tuple) else (item.index,)
    if isinstance(item, places.Cells):
        shape = item.holder.shape
    else:
        is_flat_list = isinstance(item, places.Positions) and not isinstance(item.index, slice)
        shape = (len(item.holder),) if is_flat_list else ()
    if not item.inner:
        return Access(turn, item.holder, index, shape)
    _, array, start, outer_shape = access(turn, item.inner)
    is_chain = shape and outer_shape and all(isinstance(part, int | np.integer) for part in start)
    return Access(turn, array, start + index, outer_shape[: len(start)] + shape if is_chain else ())
