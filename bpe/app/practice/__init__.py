"""Exercises, and their marking."""
