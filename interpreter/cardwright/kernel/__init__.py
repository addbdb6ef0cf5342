"""The bots' kernel: a game's rules and the search, together in WebAssembly.

The engine stays the referee. A bot hands the kernel a sample, and is given back a move.
"""
