"""Reverse-mode differentiation. Importing the rules registers them."""

from headrace._gradients import array_rules, control_rules, math_rules, nn_rules

__all__ = ["array_rules", "control_rules", "math_rules", "nn_rules"]
