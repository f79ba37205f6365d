"""Put the rules, and where they are silent the networks, to the facts of each table."""

from wrapper.deciding.case import Case
from wrapper.deciding.layout import decide_layout
from wrapper.deciding.selection import decide_traits, select_tables
from wrapper.deciding.verdict import Decision, Verdict

__all__ = ["Case", "Decision", "Verdict", "decide_layout", "decide_traits", "select_tables"]
