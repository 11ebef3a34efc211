"""Stands in for numba, which galois needs only to make its functions faster."""

from collections.abc import Callable
from typing import Any

import numpy as np

prange = range


class _Inert:
    """Any type, and anything that is done with one."""

    def _same(self, *_: Any, **__: Any) -> "_Inert":
        return self

    __call__ = __getitem__ = __getattr__ = _same


types = int64 = bool_ = _Inert()


def jit(*_: Any, **__: Any) -> Callable[[Any], Any]:
    return lambda function: function


def vectorize(signatures: list[str], **_: Any) -> Callable[[Any], Any]:
    return lambda function: np.frompyfunc(function, signatures[0].count(",") + 1, 1)
