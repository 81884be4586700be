"""The benchmark behind `./dev bench`. Each section is a module whose `run` yields rows."""
