"""Checks a formula's expressions, and turns them into steps. Only listed operations get through."""

import ast
import keyword
import re
import sys
from collections.abc import Hashable, Sequence
from functools import reduce
from itertools import pairwise
from operator import itemgetter

import numpy as np

from ...model.controls import Control
from .inputs import CONSTANTS, INPUTS
from .operations import CHANNELS, CHOOSE, FUNCTIONS, OPERATORS, Operation, signature
from .program import FRAME, POINTS, SETTINGS, Program, Step
from .syntax import NAME, Expression, FormulaError, unknown

MAX_LENGTH = 4000
MAX_DEPTH = 40
MAX_STEPS = 500
MAX_COST = 1000

_ASSIGNMENT = re.compile(rf"\s*({NAME.pattern})\s*=(?!=)")
_NOT_ALLOWED = {
    ast.Attribute: "a dot is not allowed; write sin(x), not np.sin(x)",
    ast.Tuple: "a list is not allowed; write a colour as rgb(red, green, blue)",
    ast.List: "a list is not allowed; write a colour as rgb(red, green, blue)",
}


class Compiler:
    """Compiles one formula. Afterwards `uses` holds what its colour depends on."""

    def __init__(self, controls: Sequence[Control]) -> None:
        # A part that is written twice is computed once.
        self._steps: dict[Hashable, Step] = {}
        self._kinds: dict[Step, str] = {}
        self._expression = Expression("color", "")
        self._names = {control.id: self._control(control) for control in controls}
        self.uses: set[str] = set()

    def compile(self, values: Sequence[str], color: str) -> Program:
        if sum(map(len, values)) > MAX_LENGTH:
            raise FormulaError("values", f"together they are longer than {MAX_LENGTH} characters")
        for number, text in enumerate(values):
            named = _ASSIGNMENT.match(text)
            if not named or keyword.iskeyword(named[1]):
                reason = "write it as `name = expression`, with letters, digits and _ in the name"
                raise FormulaError(f"values.{number}", reason, 1)
            self._names[named[1]] = self._read(Expression(f"values.{number}", text, named.end()))
        result = self._read(Expression("color", color))
        if not result.is_color:
            reason = "this is a number, not a colour; use palette(), cycle(), rgb() or hsv()"
            raise self._expression.mistake(0, reason)
        program = Program(list(self._steps.values()), result)
        if (cost := max(program.frame_cost, program.setup_cost)) > MAX_COST:
            reason = f"it costs {cost}, and the limit is {MAX_COST}; use fewer noise() and colours"
            raise FormulaError("values", reason)
        self.uses = {self._kinds[step] for step in program.steps if step in self._kinds}
        return program

    def _read(self, expression: Expression) -> Step:
        self._expression = expression
        return self._visit(expression.parse(), 0)

    def _visit(self, node: ast.expr, depth: int) -> Step:
        if depth > MAX_DEPTH:
            raise self._mistake(node, "nested too deeply; split it into named values")
        match node:
            case ast.Constant(int() | float() as number) if abs(number) <= sys.float_info.max:
                return self._constant(float(number))
            case ast.Name(name):
                return self._name(node, name)
            case ast.Call(ast.Name(name), arguments, []):
                operation = self._function(node, name, len(arguments))
            case ast.UnaryOp(op, a) if type(op) in OPERATORS:
                operation, arguments = OPERATORS[type(op)], [a]
            case ast.BinOp(a, op, b) if type(op) in OPERATORS:
                operation, arguments = OPERATORS[type(op)], [a, b]
            case ast.IfExp(condition, a, b):
                operation, arguments = CHOOSE, [condition, a, b]
            case ast.BoolOp() | ast.Compare():
                return self._chain(node, depth)
            case _:
                raise self._mistake(node, _why_not(node))
        return self._apply(node, operation, *(self._visit(each, depth + 1) for each in arguments))

    def _chain(self, node: ast.BoolOp | ast.Compare, depth: int) -> Step:
        if isinstance(node, ast.BoolOp):
            join = OPERATORS[type(node.op)]
            parts = [self._visit(each, depth + 1) for each in node.values]
        elif all(type(op) in OPERATORS for op in node.ops):
            join = OPERATORS[ast.And]
            sides = pairwise(
                self._visit(each, depth + 1) for each in (node.left, *node.comparators)
            )
            parts = [self._apply(node, OPERATORS[type(op)], *next(sides)) for op in node.ops]
        else:
            raise self._mistake(node, "compare with < <= > >= == or !=")
        return reduce(lambda a, b: self._apply(node, join, a, b), parts)

    def _function(self, node: ast.expr, name: str, given: int) -> Operation:
        if name not in FUNCTIONS:
            raise self._mistake(node, unknown("function", name, FUNCTIONS))
        parameters = FUNCTIONS[name].parameters
        most = len(parameters.split())
        if not most - parameters.count("?") <= given <= most:
            raise self._mistake(node, f"it is given {given} arguments, but is {signature(name)}")
        return FUNCTIONS[name]

    def _name(self, node: ast.expr, name: str) -> Step:
        if name in self._names:
            return self._names[name]
        if name in CONSTANTS:
            return self._constant(CONSTANTS[name])
        if name in FUNCTIONS:
            raise self._mistake(node, f"{name} is a function; write {signature(name)}")
        if name not in INPUTS:
            reason = unknown("name", name, [*self._names, *INPUTS, *CONSTANTS])
            raise self._mistake(node, f"{reason} (a value must come before its use)")
        kind, read, _ = INPUTS[name]
        if kind == "place":
            return self._add(name, Step(read, (POINTS,), per_point=True))
        return self._add(name, Step(read, (FRAME,), moves=True, is_wide=kind == "time"), kind)

    def _constant(self, number: float) -> Step:
        return self._add(number, Step(lambda: number))

    def _control(self, control: Control) -> Step:
        read = itemgetter(control.id)
        step = Step(read, (SETTINGS,))
        if control.kind == "color":
            step = Step(lambda given: np.array(read(given))[:3, None], (SETTINGS,), is_color=True)
        return self._add(("control", control.id), step)

    def _apply(self, node: ast.expr, operation: Operation, *arguments: Step) -> Step:
        takes_color = any(each.is_color for each in arguments)
        if takes_color and operation.color != "passes":
            raise self._mistake(node, "this needs numbers, and is given a colour")
        if operation is CHOOSE and arguments[0].is_color:
            raise self._mistake(node, "the condition is a colour; compare numbers")
        if len(self._steps) >= MAX_STEPS:
            raise self._mistake(node, f"the formula has more than {MAX_STEPS} steps; simplify it")
        if first := operation.each:
            arguments = tuple(self._apply(node, first, each) for each in arguments)
        if takes_color and operation is not CHANNELS:
            arguments = tuple(self._looked_up(node, each) for each in arguments)
        kind = None
        if operation.context == "palette":
            palette = self._add("palette", Step(itemgetter("palette"), (SETTINGS,)), "palette")
            arguments, kind = (palette, *arguments), "palette"
        elif operation.context == "frame":
            arguments, kind = (FRAME, *arguments), "sound"
        return self._add((operation.run, arguments), _step(operation, arguments), kind)

    def _looked_up(self, node: ast.expr, step: Step) -> Step:
        is_from_palette = self._kinds.get(step) == "palette"
        return self._apply(node, CHANNELS, step) if is_from_palette else step

    def _add(self, key: Hashable, step: Step, kind: str | None = None) -> Step:
        step = self._steps.setdefault(key, step)
        if kind:
            self._kinds[step] = kind
        return step

    def _mistake(self, node: ast.expr, reason: str) -> FormulaError:
        return self._expression.mistake(node.col_offset, reason)


def _step(operation: Operation, arguments: tuple[Step, ...]) -> Step:
    per_point = any(each.per_point for each in arguments)
    takes_wide = any(each.is_wide for each in arguments)
    is_color = operation.color == "makes" or any(each.is_color for each in arguments)
    work = operation.cost * (1 + takes_wide) * (1 + 2 * is_color)
    return Step(
        operation.run,
        arguments,
        cost=work if per_point else 1 + work // 4,
        moves=any(each.moves for each in arguments),
        per_point=per_point,
        is_wide=takes_wide and not (operation.is_bounded or is_color),
        is_color=is_color,
    )


def _why_not(node: ast.expr) -> str:
    if isinstance(node, ast.Call):
        if node.keywords:
            return "give arguments in order, without their names"
        node = node.func
    if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        return "this number is too large"
    otherwise = "only numbers, names, arithmetic, comparisons and the listed functions are allowed"
    return _NOT_ALLOWED.get(type(node), otherwise)
