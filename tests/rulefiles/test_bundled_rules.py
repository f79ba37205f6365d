"""Every bundled rule is reached by an example, and every example passes."""

import pytest

from wrapper.bundled import RULE_SETS


@pytest.mark.parametrize("name", RULE_SETS)
def test_examples_pass_and_reach_every_rule(run, name):
    result = run("rules", "test", name, "--strict")
    assert result.stdout.endswith(" passed, 0 failed\n")
    assert result.stderr == ""


def test_a_copy_of_the_base_rules_comes_with_an_example_for_each(run):
    run("rules", "init", "copy.rules", "--copy", "base")
    assert run("rules", "test", "copy.rules", "--strict").stdout.endswith(" passed, 0 failed\n")
