"""The classes of tables in Lautert's thesis, and the roles of rows."""

DATA_KINDS = ("horizontal", "vertical", "matrix")
KINDS = (*DATA_KINDS, "formatting", "navigational")
TRAITS = ("concise", "nested", "splitted", "simple-multivalued", "composed-multivalued")

BLOCK_MARKUPS = ("css", "dl", "blocks", "lines")
"""Those of tables that only their regularity tells."""

RECORD_ROLES = ("record", "total")
ROLES = ("title", "header", "section", *RECORD_ROLES, "detail", "note", "dropped")
SCORED_ROLES = ("title", "header", "section", "record", "note")
SHAPES = ("grid", "flat", "relational", "tidy")
