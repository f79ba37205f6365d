"""From a table's rows and their roles to finished tables. Each algorithm is a module; `shapes` gives their order."""

from wrapper.shaping.shapes import SHAPES, shape_table

__all__ = ["SHAPES", "shape_table"]
