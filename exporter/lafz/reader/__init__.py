"""Shards -> suggestions. Standard library only, so that Pyodide can run it."""
