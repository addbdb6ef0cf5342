"""The engine once more, in the `subset`: all that generated code calls, with no log and no words.

Each module follows its namesake in `engine`, step for step, and charges the same steps. This code
runs only as WebAssembly.
"""
