"""Tajik text and Iranian evidence -> a packed vocalizer."""
