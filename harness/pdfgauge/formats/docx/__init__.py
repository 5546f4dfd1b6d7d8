"""Reading a Word file as it is printed, by ECMA-376, part 1."""
