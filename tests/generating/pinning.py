"""What the tests of generated wrappers share."""

import pytest

import wrapper

OTHER_ROWS = [["Dunn", "Spelt", "17"], ["Eyam", "Millet", "240"]]


def refusal(html, rules):
    with pytest.raises(wrapper.ExpectationError) as error:
        wrapper.extract(html=html, rules=rules)
    return str(error.value)
