"""Plain words for the classes of tables. Only rules need their names."""

import re

KIND_WORDS = {
    "horizontal": "a record in each row",
    "vertical": "an attribute in each row",
    "matrix": "values by row and column",
}
TRAIT_WORDS = {
    "concise": "merged cells",
    "nested": "several tables in one",
    "splitted": "blocks side by side",
    "simple-multivalued": "lists in cells",
    "composed-multivalued": "several values in a cell",
}

_TRAIT = re.compile(f"(not )?({'|'.join(TRAIT_WORDS)})")


def plain_traits(text: str) -> str:
    return _TRAIT.sub(lambda found: ("without " if found[1] else "") + TRAIT_WORDS[found[2]], text)
