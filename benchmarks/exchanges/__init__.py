"""Scripted drives, to learn and measure how exchanges are split and judged."""
