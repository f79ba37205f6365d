"""The rule language: from files, through syntax trees, to type-checked closures."""

from wrapper.language.loader import load_rules
from wrapper.language.ruleset import Action, Rule, RuleSet

__all__ = ["Action", "Rule", "RuleSet", "load_rules"]
