"""The method `marks`: Specification Marks."""
