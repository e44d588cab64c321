"""All the code that reaches into the private parts of a library."""
