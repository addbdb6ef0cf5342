"""The bots' thinking, in the `subset`. It runs in the kernel, and as plain Python on the engine.

All its numbers are whole, and stay within 63 bits, so that both ways count alike on any machine.
"""
