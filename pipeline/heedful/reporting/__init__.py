"""Figures with intervals, from stored per-example scores."""
