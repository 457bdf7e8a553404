"""Rewrites the statements of functions, so that they report each write and each turn."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Sequence

from .. import names
from . import doubts, patterns
from .expressions import Expressions, hook, method, target_text, variable, variables
from .sites import Guard, Header, Quote, Site

Block = list[ast.stmt]


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def assign(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def inside(context: ast.expr, name: str, statement: ast.stmt) -> ast.stmt:
    return ast.With([ast.withitem(context, ast.Name(name, ast.Store()))], [statement])


class Functions(ast.NodeTransformer):
    """Leaves all that is outside a function as it is."""

    def __init__(self, is_main_file: bool) -> None:
        self.is_main_file = is_main_file

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return Statements(self.is_main_file).function(node)

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        return Expressions(self.is_main_file).visit_Lambda(node)

    def visit_AsyncFunctionDef(self, node: ast.AST) -> ast.AST:
        return node


class Statements(Expressions):
    """It rewrites one function."""

    def __init__(self, is_main_file: bool) -> None:
        super().__init__(is_main_file)
        self.numbers = itertools.count()
        self.depth = 0
        self.counters: list[ast.expr | None] = []

    def temporary(self) -> str:
        return f"_veclife_{next(self.numbers)}"

    def function(self, node: ast.FunctionDef) -> ast.stmt:
        parameters = [
            variable(parameter.arg) for parameter in node.args.posonlyargs + node.args.args
        ]
        updates = (part for part in ast.walk(node) if isinstance(part, ast.AugAssign))
        self.updated_names = {ast.unparse(update.target) for update in updates}
        entry = hook("enter", self.site(node, text=node.name), *parameters)
        node.body = [ast.Expr(entry), *self.block(node.body)]
        return node

    def block(self, statements: Sequence[ast.stmt]) -> Block:
        if not statements:
            return []
        outside = self.branch
        block: Block = [ast.Expr(self.new_branch(statements[0], statements[-1]))]
        for statement in statements:
            self.statement, self.kept, self.elementwise = object(), {}, []
            new = self.visit(statement)
            for part in new if isinstance(new, list) else [new]:
                block.append(ast.copy_location(part, statement))
        self.branch = outside
        return block

    def bound(self, node: ast.AST, bound_names: set[str]) -> ast.Expr:
        number = self.site(node, text=", ".join(sorted(bound_names)) or "_")
        return ast.Expr(hook("bound", number, *map(variable, sorted(bound_names))))

    def place(self, node: ast.expr, is_inner: bool = False) -> ast.expr:
        if isinstance(node, ast.Name) and node in self.counters:
            return hook("counter", self.site(node), variable(node.id))
        return super().place(node, is_inner)

    def store(self, target: ast.expr, held: ast.expr) -> Block:
        if isinstance(target, ast.Starred):
            return self.store(target.value, held)
        if not isinstance(target, ast.Tuple | ast.List):
            return [written(target, method(self.place(target), "store", held))]
        whole, parts = self.temporary(), [self.temporary() for _ in target.elts]
        pattern: list[ast.expr] = [ast.Name(part, ast.Store()) for part in parts]
        for position, element in enumerate(target.elts):
            if isinstance(element, ast.Starred):
                pattern[position] = ast.Starred(pattern[position], ast.Store())
        values = ast.Attribute(load(whole), "value", ast.Load())
        block = [
            assign(whole, hook("unpacked", self.site(target, text=target_text(target)), held)),
            ast.Assign([ast.Tuple(pattern, ast.Store())], values),
        ]
        for element, part in zip(target.elts, parts, strict=True):
            block += self.store(element, method(load(whole), "part", load(part)))
        return block

    def note_operands(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Subscript):
            self.elementwise += [target, *patterns.elementwise_operands(value)]

    def visit_Assign(self, node: ast.Assign) -> Block:
        first, *others = node.targets
        pairs = [(first, node.value)] if others else patterns.pairs(first, node.value)
        for target, value in pairs:
            self.note_operands(target, value)
            if len(pairs) > 1 or not isinstance(target, ast.Subscript):
                self.kept[value] = ast.unparse(target)
        temporaries = [self.temporary() for _ in pairs]
        steps = list(zip(temporaries, pairs, strict=True))
        block = [assign(name, self.held(value)) for name, (_, value) in steps]
        for name, (target, _) in steps:
            for each in [target, *others]:
                block += self.store(each, load(name))
        return block

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt | Block:
        return self.visit_Assign(ast.Assign([node.target], node.value)) if node.value else node

    def visit_AugAssign(self, node: ast.AugAssign) -> Block:
        target, place = node.target, self.temporary()
        self.note_operands(target, node.value)
        operation, way = patterns.OPERATORS[type(node.op)]
        old: ast.expr = method(load(place), "get")
        if isinstance(target, ast.Name):
            old = hook("value", self.site(target), variable(target.id))
        block = [assign(place, self.place(target))]
        held = hook("hold", hook("mark"), old), self.held(node.value)
        return [*block, written(target, method(load(place), "update", operation, way.value, *held))]

    def visit_Delete(self, node: ast.Delete) -> Block:
        block: Block = []
        for target in node.targets:
            if isinstance(target, ast.Subscript | ast.Attribute):
                block.append(ast.Expr(method(self.place(target), "delete")))
            elif isinstance(target, ast.Tuple | ast.List):
                block += self.visit_Delete(ast.Delete(target.elts))
            else:
                block += [self.bound(target, {ast.unparse(target)}), ast.Delete([target])]
        return block

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        return ast.Expr(self.held(node.value))

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        test = hook("hold", hook("mark"), self.operand(node.test))
        return ast.Assert(ast.Attribute(test, "value", ast.Load()), node.msg)

    def visit_If(self, node: ast.If) -> ast.stmt:
        jumps = patterns.jumps(node.body + node.orelse)
        ended = [{ast.Continue: 0, ast.Break: 1}.get(type(jump), self.depth) for jump in jumps]
        number = self.site(node.test, Guard, loops_ended=min(ended, default=None))
        if patterns.only_starts_a_total(node):
            test: ast.expr = hook("ignored", hook("mark"), self.visit(node.test))
        else:
            test = self.test(node.test, patterns.kept_totals(node))
        taken = self.temporary()
        branches = ast.If(load(taken), self.block(node.body), self.block(node.orelse))
        return inside(hook("branch", number, hook("hold", hook("mark"), test)), taken, branches)

    def quoted(self, node: ast.expr) -> Quote:
        return Quote(self.line(node), ast.unparse(node), start=(node.lineno, node.col_offset))

    def header(self, node: ast.For | ast.While, text: str, loop_variables: list[str]) -> int:
        own = [part for part in node.body if not isinstance(part, ast.For | ast.While)]
        exits = (
            Site(self.line(jump), "break" if isinstance(jump, ast.Break) else "return")
            for jump in patterns.jumps(node.body)
            if not isinstance(jump, ast.Continue)
        )
        updates = [
            (self.quoted(place), is_fixed) for place, is_fixed in doubts.shared_updates(node)
        ]
        return self.site(
            node,
            Header,
            text,
            last_line=node.body[-1].end_lineno,
            variables=loop_variables,
            is_while=isinstance(node, ast.While),
            has_if=any(map(patterns.needs_a_mask, names.in_scope(own))),
            exit=next(exits, None),
            fixed_updates=[site for site, is_fixed in updates if is_fixed],
            chosen_updates=[site for site, is_fixed in updates if not is_fixed],
            possible_ties=list(map(self.quoted, doubts.possible_ties(node))),
            source=ast.unparse(node.iter) if isinstance(node, ast.For) else "",
        )

    def body(self, node: ast.For | ast.While) -> Block:
        self.depth += 1
        block = self.block(node.body)
        self.depth -= 1
        return block

    def visit_For(self, node: ast.For) -> Block:
        text = f"for {target_text(node.target)} in {ast.unparse(node.iter)}"
        number = self.header(node, text, variables(node.target))
        source, run, item = self.temporary(), self.temporary(), self.temporary()
        turns = hook("turns", self.site(node.iter), load(run), load(source))
        start = assign(source, self.held(node.iter))
        body = self.store(node.target, load(item)) + self.body(node)
        loop = ast.For(ast.Name(item, ast.Store()), turns, body, self.block(node.orelse))
        return [start, inside(hook("loop", number, load(source)), run, loop)]

    def visit_While(self, node: ast.While) -> ast.stmt:
        counter, run = patterns.counter(node), self.temporary()
        counted = [ast.unparse(counter)] if counter else []
        number = self.header(node, f"while {ast.unparse(node.test)}", counted)
        self.counters.append(counter)
        start = hook("start_turn", load(run), *map(variable, counted))
        test = hook("hold", hook("mark"), self.operand(node.test))
        goes_on = hook("goes_on", number, start, test)
        loop = ast.While(goes_on, self.body(node), self.block(node.orelse))
        return inside(hook("loop", number), run, loop)

    def visit_With(self, node: ast.With) -> ast.stmt:
        bound = self.bound(node, names.bound(node.items))
        for item in node.items:
            item.context_expr = self.visit(item.context_expr)
        node.body = [bound, *self.block(node.body)]
        return node

    def visit_Try(self, node: ast.Try | ast.TryStar) -> ast.stmt:
        for handler in node.handlers:
            handler.body = self.block(handler.body)
        for part in ("body", "orelse", "finalbody"):
            setattr(node, part, self.block(getattr(node, part)))
        return node

    visit_TryStar = visit_Try

    def visit_Match(self, node: ast.Match) -> Block:
        subject, number = self.temporary(), self.site(node.subject, Guard, loops_ended=0)
        start = assign(subject, hook("hold", hook("mark"), self.operand(node.subject)))
        for case in node.cases:
            parts = [getattr(part, "name", None) for part in ast.walk(case.pattern)]
            parts += [getattr(part, "rest", None) for part in ast.walk(case.pattern)]
            bound = self.bound(case.pattern, set(filter(None, parts)))
            case.guard = case.guard and ast.BoolOp(
                ast.And(), [bound.value, self.effect(case.guard)]
            )
            case.body = [bound, *self.block(case.body)]
        node.subject = ast.Attribute(load(subject), "value", ast.Load())
        tested = hook("branch", number, method(load(subject), "part", True))
        return [start, inside(tested, self.temporary(), node)]

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.ClassDef) -> Block:
        # A default value is worked out here, so it may come from an earlier turn.
        if isinstance(node, ast.FunctionDef):
            node.args.defaults = list(map(self.effect, node.args.defaults))
        return [Functions(self.is_main_file).visit(node), self.bound(node, {node.name})]

    visit_ClassDef = visit_FunctionDef

    def visit_AsyncFunctionDef(self, node: ast.AST) -> ast.AST:
        return node


def written(target: ast.expr, value: ast.expr) -> ast.stmt:
    """Only the function itself can set one of its names."""
    return ast.Assign([target], value) if isinstance(target, ast.Name) else ast.Expr(value)
