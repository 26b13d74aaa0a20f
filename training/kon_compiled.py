"""Compiles Kon's inner loops with numba. Without it they still run, slowly, as the tests do."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

from games.rules.kon.expert import features, stacks

try:
    import numba
    import numba.extending
except ImportError:
    numba = None

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    return (
        cast(Function, numba.njit(fastmath=True, error_model="numpy")(function))
        if numba
        else function
    )


def lean(function: Function) -> Function:
    """For functions that allocate nothing: counting references would be most of their time."""
    if not numba:
        return function
    return cast(Function, numba.njit(fastmath=True, error_model="numpy", _nrt=False)(function))


def require_numba() -> None:
    if not numba:
        raise SystemExit("This needs numba: pip install -r requirements-training.txt")


if numba:
    for module in (features, stacks):
        for _name, shared in inspect.getmembers(module, inspect.isfunction):
            if shared.__module__ == module.__name__:
                numba.extending.register_jitable(_nrt=False, error_model="numpy")(shared)
