"""Measure models on held-out text. docs/evaluation.md states how each figure is counted."""
