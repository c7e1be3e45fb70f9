"""Python's object model: attributes, instances, operators, hashing and iteration."""
