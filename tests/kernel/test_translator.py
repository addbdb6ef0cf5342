"""The subset means in WebAssembly what it means in Python."""

import ast

import pytest
import wasmtime
from hypothesis import given, settings
from hypothesis import strategies as st

from cardwright.kernel.machine import symbols
from cardwright.kernel.refusals import Unsupported
from cardwright.kernel.translator import Translator

BODIES = [
    "return a // (b or 1) + a % (b or 1)",
    "return (a and b) + (a or b) + (not a) + (0 < a <= b) + ~a + -b",
    "return min(a, b) * 3 + max(a, b) + abs(a) + (a >> 3 ^ b << 2 & 255 | 1)",
    "a, b = b, a - b\nreturn a if a > b else 2 * b",
    "t = 0\nfor i in range(9, -1, -1):\n if i == a % 9: continue\n if i == b % 9: break\n t += i\n"
    "return t",
    "while (a := a >> 1) > 0:\n b += 1\nreturn b",
]


def translated(body):
    text = Translator(symbols(), {}, set()).function("f", ["a", "b"], ast.parse(body).body)
    store = wasmtime.Store()
    module = wasmtime.Module(store.engine, f'(module {text}(export "f" (func $f)))')
    function = wasmtime.Instance(store, module, []).exports(store)["f"]
    return lambda *values: function(store, *values)


@pytest.mark.parametrize("body", BODIES)
def test_a_function_gives_what_python_gives(body):
    names, ours = {}, translated(body)
    exec("def f(a, b):\n " + body.replace("\n", "\n "), names)
    numbers = st.integers(-9, 9) | st.integers(-(10**15), 10**15)

    @settings(derandomize=True, max_examples=40, deadline=None, database=None)
    @given(numbers, numbers)
    def agree(a, b):
        assert ours(a, b) == names["f"](a, b)

    agree()


@pytest.mark.parametrize("body", ["return a / b", "return open(a)", "import os", "return 'text'"])
def test_what_is_outside_the_subset_is_refused(body):
    with pytest.raises(Unsupported):
        translated(body)
