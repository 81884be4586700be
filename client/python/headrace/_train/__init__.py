"""The parts of `headrace.train`."""
