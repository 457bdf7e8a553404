"""Rewrites expressions, so that they report each read and how its value is used."""

from __future__ import annotations

import ast
from typing import Any

from .. import names
from ..rewriting import NOT_WRAPPED
from . import patterns
from .loops import Way
from .sites import SITES, Branch, Header, Index, Site
from .watcher import WATCHER


def watcher(attribute: str) -> ast.expr:
    return ast.Attribute(ast.Name(WATCHER, ast.Load()), attribute, ast.Load())


def method(owner: ast.expr, name: str, *arguments: Any) -> ast.Call:
    nodes = [value if isinstance(value, ast.AST) else ast.Constant(value) for value in arguments]
    return ast.Call(ast.Attribute(owner, name, ast.Load()), nodes, [])  # type: ignore[arg-type]


def hook(name: str, *arguments: Any) -> ast.Call:
    return method(ast.Name(WATCHER, ast.Load()), name, *arguments)


def variable(name: str) -> ast.expr:
    """`lambda: x`. Its closure tells this `x` from those of other calls."""
    return ast.Lambda(ast.arguments([], [], None, [], [], None, []), ast.Name(name, ast.Load()))


class Expressions(ast.NodeTransformer):
    def __init__(self, is_main_file: bool) -> None:
        self.is_main_file = is_main_file
        self.statement: object = None
        self.branch: Branch | None = None
        # What the present statement does with some of its subscripts.
        self.kept: dict[ast.expr, str] = {}
        self.elementwise: list[ast.expr] = []
        self.updated_names: set[str] = set()
        # The comprehensions that are all that `sum`, or the like, is given.
        self.reduced: dict[ast.expr, str] = {}
        # The totals that the present test compares with.
        self.totals: dict[str, patterns.Kept] = {}

    def line(self, node: Any) -> int:
        return node.lineno if self.is_main_file else 0

    def site(self, node: ast.AST, kind: type[Site] = Site, text: str = "", **fields: Any) -> int:
        SITES.append(kind(self.line(node), text or ast.unparse(node), self.statement, **fields))
        return len(SITES) - 1

    def new_branch(self, node: Any, last: Any = None) -> ast.expr:
        """What is rewritten from now on lies within it."""
        text = ast.unparse(node).split("\n")[0]
        last = last or node
        extent = (node.lineno, node.col_offset), (last.end_lineno, last.end_col_offset)
        number = self.site(node, Branch, text, within=self.branch, extent=extent)
        self.branch = SITES[number]  # type: ignore[assignment]
        return hook("reach", number)

    def perhaps(self, node: ast.expr, way: Way) -> ast.expr:
        """An operand that may never be worked out."""
        outside = self.branch
        reach = self.new_branch(node)
        value = self.visit(node) if way is Way.COPY else self.operand(node, way)
        self.branch = outside
        return ast.BoolOp(ast.And(), [reach, value])

    def visit(self, node: ast.AST) -> Any:
        kept = self.totals.get(ast.unparse(node)) if self.totals else None
        if kept:
            way, is_a_place = kept
            return hook("compare_total", way.value, is_a_place, hook("mark"), super().visit(node))
        return super().visit(node)

    def held(self, node: ast.expr) -> ast.expr:
        return hook("hold", hook("mark"), self.visit(node))

    def operand(self, node: ast.expr, way: Way = Way.OTHER) -> ast.expr:
        if isinstance(node, ast.Constant):
            return node
        return hook("operand", self.site(node), way.value, hook("mark"), self.visit(node))

    def effect(self, node: ast.expr) -> ast.expr:
        return hook("effect", self.site(node), hook("mark"), self.visit(node))

    def test(self, node: ast.expr, totals: dict[str, patterns.Kept]) -> ast.expr:
        match node:
            case ast.UnaryOp(op=ast.Not(), operand=ast.Name() as name) if not totals:
                return ast.UnaryOp(ast.Not(), self.test(name, totals))
            case ast.Name() if not totals:
                return hook("is_true", self.site(node), hook("mark"), self.visit(node))
        outside, self.totals = self.totals, totals
        test = self.operand(node)
        self.totals = outside
        return test

    def place(self, node: ast.expr, is_inner: bool = False) -> ast.expr:
        """An object with which a name, an attribute or an item can be written."""
        if isinstance(node, ast.Name):
            return hook("name", self.site(node), variable(node.id))
        if isinstance(node, ast.Attribute):
            name = ast.Attribute(watcher("echo"), node.attr, ast.Load())
            number = self.site(node)
            return hook(
                "attribute", number, hook("shallow", hook("mark"), self.visit(node.value)), name
            )
        assert isinstance(node, ast.Subscript)
        parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        site = Index(self.line(node), ast.unparse(node), self.statement, ast.unparse(node.value))
        site.parts, site.is_inner = list(map(ast.unparse, parts)), is_inner
        site.is_written = not isinstance(node.ctx, ast.Load)
        site.is_kept, site.is_elementwise = node in self.kept, node in self.elementwise
        site.is_updated = self.kept.get(node) in self.updated_names
        SITES.append(site)
        number = len(SITES) - 1
        if isinstance(node.value, ast.Subscript):
            holder: ast.expr = method(self.place(node.value, is_inner=True), "load")
            site.inner = inner = SITES[number + 1]  # type: ignore[assignment]
            site.root, site.parts = inner.root, inner.parts + site.parts  # type: ignore[attr-defined]
        else:
            holder = self.visit(node.value)
        index = ast.Subscript(watcher("echo"), self.index(node.slice), ast.Load())
        return hook("item", number, hook("mark"), holder, index)

    def index(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Tuple):
            return ast.Tuple(list(map(self.index, node.elts)), ast.Load())
        if isinstance(node, ast.Slice):
            ends = (node.lower, node.upper, node.step)
            return ast.Slice(*(end and self.operand(end) for end in ends))
        return self.visit(node) if isinstance(node, ast.Starred) else self.operand(node)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if not isinstance(node.ctx, ast.Load):
            return node
        return hook("value", self.site(node), variable(node.id))

    def visit_Subscript(self, node: ast.expr) -> ast.expr:
        return method(self.place(node), "load")

    visit_Attribute = visit_Subscript

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.expr:
        stored = method(self.place(node.target), "store", self.held(node.value))
        again = self.visit(ast.copy_location(ast.Name(node.target.id, ast.Load()), node))
        both = ast.Tuple([ast.NamedExpr(node.target, stored), again], ast.Load())
        return ast.Subscript(both, ast.Constant(1), ast.Load())

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        _, way = patterns.OPERATORS[type(node.op)]
        right_way = Way.OTHER if isinstance(node.op, ast.Sub | ast.Div) else way
        return ast.BinOp(self.operand(node.left, way), node.op, self.operand(node.right, right_way))

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        way = Way.FLIP if isinstance(node.op, ast.Not) else Way.OTHER
        return ast.UnaryOp(node.op, self.operand(node.operand, way))

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        way = Way.ANY if isinstance(node.op, ast.Or) else Way.ALL
        first, *others = node.values
        return ast.BoolOp(
            node.op, [self.operand(first, way), *(self.perhaps(o, way) for o in others)]
        )

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        match node:
            case ast.Compare(ops=[ast.In() | ast.NotIn() as order], comparators=[holder]):
                number = self.site(holder)
                found = hook("contains", number, self.operand(node.left), self.visit(holder))
                result = found if isinstance(order, ast.In) else ast.UnaryOp(ast.Not(), found)
            case ast.Compare(ops=[ast.Is() | ast.IsNot()]):
                result = self.generic_visit(node)  # type: ignore[assignment]
            case _:
                others = list(map(self.operand, node.comparators))
                return ast.Compare(self.operand(node.left), node.ops, others)
        return hook("shallow", hook("mark"), result)

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        totals = patterns.chosen_total(node)
        test = hook("choice", self.test(node.test, totals))
        way = next((kept.way for kept in totals.values()), Way.COPY)
        return ast.IfExp(test, self.perhaps(node.body, way), self.perhaps(node.orelse, way))

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.expr:
        specification = node.format_spec and self.visit(node.format_spec)
        return ast.FormattedValue(self.operand(node.value), node.conversion, specification)

    def visit_Starred(self, node: ast.Starred) -> ast.expr:
        return ast.Starred(self.operand(node.value), node.ctx)

    def visit_Dict(self, node: ast.Dict) -> ast.expr:
        entries = zip(node.keys, node.values, strict=True)
        values = [self.visit(value) if key else self.operand(value) for key, value in entries]
        return ast.Dict([key and self.operand(key) for key in node.keys], values)

    def visit_Yield(self, node: ast.Yield | ast.YieldFrom) -> ast.expr:
        node.value = self.effect(node.value) if node.value else ast.Constant(None)
        return node

    visit_YieldFrom = visit_Yield

    def visit_Call(self, node: ast.Call) -> ast.expr:
        name = getattr(node.func, "id", None)
        if name == "super":
            return node
        if name in NOT_WRAPPED:
            return ast.BoolOp(ast.And(), [hook("give_up", self.site(node)), node])
        if name in ("sum", "min", "max", "any", "all") and len(node.args) == 1:
            self.reduced[node.args[0]] = name
        call = hook("call", self.site(node), self.held(node.func))
        for argument in node.args:
            if isinstance(argument, ast.Starred):
                spread = hook("spread", self.site(argument.value), self.held(argument.value))
                call.args.append(ast.Starred(spread, ast.Load()))
            else:
                call.args.append(self.held(argument))
        for keyword in node.keywords:
            number, value = self.site(keyword.value), self.held(keyword.value)
            value = value if keyword.arg else hook("spread_keywords", number, value)
            call.keywords.append(ast.keyword(keyword.arg, value))
        return call

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        if self.statement:
            node.args.defaults = list(map(self.effect, node.args.defaults))
        node.body = hook("shallow", hook("mark"), self.visit(node.body))
        return node

    def visit_ListComp(self, node: Any) -> ast.expr:
        outside = self.branch
        for loop in node.generators:
            text = f"for {target_text(loop.target)} in {ast.unparse(loop.iter)}"
            fields = {"last_line": node.end_lineno, "variables": variables(loop.target)}
            has_if = bool(loop.ifs) or any(isinstance(part, ast.IfExp) for part in ast.walk(node))
            fields |= {"has_if": has_if, "source": ast.unparse(loop.iter)}
            fields["reduced_by"] = self.reduced.get(node)
            number = self.site(node, Header, text, **fields)
            loop.iter = hook("comprehension", number, self.site(loop.iter), self.held(loop.iter))
            bound = hook("bound", number, *map(variable, sorted(names.bound([loop.target]))))
            loop.ifs = [bound, *map(self.effect, loop.ifs)]
        parts = ["key", "value"] if isinstance(node, ast.DictComp) else ["elt"]
        node.generators[-1].ifs.append(self.new_branch(getattr(node, parts[0])))
        for part in parts:
            setattr(node, part, self.effect(getattr(node, part)))
        self.branch = outside
        return hook("resumable", node) if isinstance(node, ast.GeneratorExp) else node

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp


def variables(target: ast.expr) -> list[str]:
    return list(map(ast.unparse, getattr(target, "elts", [target])))


def target_text(target: ast.expr) -> str:
    return ", ".join(variables(target))
