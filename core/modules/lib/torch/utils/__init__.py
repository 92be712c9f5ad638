"""Utilities for training."""
