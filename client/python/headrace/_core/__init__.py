"""Graphs, tensors and their static checks."""
