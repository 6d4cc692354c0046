"""One file for each agent: its output, its prompt's sections and its `builtin` form."""
