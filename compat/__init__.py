"""Keeps programs that were written against a released main working. The site never uses it.

`names` is the one table of what moved or was replaced, `finder` resolves it at import time, and
the other modules are thin adapters.
"""
