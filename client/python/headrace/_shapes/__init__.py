"""The named shape rules that docs/shape-rules.md specifies."""
