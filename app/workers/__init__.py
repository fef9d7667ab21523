"""The solver's processes, and the fair queue in front of them."""
