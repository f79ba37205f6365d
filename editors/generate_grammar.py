"""Print the TextMate grammar of rule files.

python editors/generate_grammar.py > editors/wrapper-rules.tmLanguage.json
"""

import json
from itertools import pairwise

from wrapper.language.stages import EXAMPLE_CLAUSES, STAGES

ACTIONS = [form for stage in STAGES.values() for form in (*stage.actions, *stage.further)]
FORMS = [form.split() for form in (*ACTIONS, *EXAMPLE_CLAUSES)]
NAME = r"\w[\w-]*"


def any_of(words: list[str]) -> str:
    return rf"(?<![\w-])(?:{'|'.join(sorted(set(words)))})(?![\w.-])"


def token(scope: str, match: str) -> dict[str, object]:
    return {"name": f"{scope}.wrapper-rules", "match": match}


def captures(*scopes: str) -> dict[str, object]:
    return {str(group): {"name": f"{scope}.wrapper-rules"} for group, scope in enumerate(scopes, 1)}


def statement(match: str, *scopes: str) -> dict[str, object]:
    return {"match": match, "captures": captures("storage.type", *scopes)}


def pattern() -> dict[str, object]:
    """A slash starts a pattern where a value can start, and divides anywhere else."""
    leads = {word for form in FORMS for word, after in pairwise(form) if after in ("<pattern>", "<titles>")}
    after_word = "|".join(rf"(?<=\b{word})" for word in sorted({*leads, "or"}))
    return {
        "begin": rf"(?:^(?!\s*/ [^/]*$)|(?<=[=~(,])|{after_word})\s*(/)",
        "beginCaptures": captures("string.regexp"),
        "end": "(/[ix]*)",
        "endCaptures": captures("string.regexp"),
        "contentName": "string.regexp.wrapper-rules",
        "patterns": [token("constant.character.escape", r"\\.")],
    }


def grammar() -> dict[str, object]:
    stage = any_of(list(STAGES))
    verbs = ["when", *(form[0] for form in FORMS)]
    words = ["nothing", *(word for form in FORMS for word in form[1:] if word[0] != "<")]
    escape = token("constant.character.escape", r'\\(?:u\{[0-9a-fA-F]{1,6}\}|["\\nrt])')
    return {
        "name": "wrapper rules",
        "scopeName": "source.wrapper-rules",
        "fileTypes": ["rules", "examples"],
        "patterns": [
            token("comment.line.number-sign", "#.*"),
            {"name": "string.quoted.triple.wrapper-rules", "begin": '"""', "end": '"""'},
            {"name": "string.quoted.double.wrapper-rules", "begin": '"', "end": '"|$', "patterns": [escape]},
            pattern(),
            statement(rf"({stage})\s+({NAME})(?=\s*:)", "entity.name.function"),
            statement(rf"\b(disable)\s+({stage})\s+({NAME})", "storage.type", "entity.name.function"),
            statement(rf"\b(set|define|let)\s+({NAME})(?=\s*\+?=)", "variable.other.constant"),
            token("storage.type", any_of(["extends", "include", "example"])),
            token("keyword.operator.word", any_of(["and", "or", "not", "in"])),
            token("constant.language", any_of(["true", "false"])),
            token("support.function", r"[A-Za-z_]\w*(?:\.\w+)?(?=\()"),
            token("keyword.control", any_of(verbs)),
            token("keyword.other", any_of(words)),
            token("variable.other", r"[A-Za-z_]\w*(?:\.\w+)?"),
            token("constant.numeric", r"[0-9][0-9_]*(?:\.[0-9]+)?"),
            token("keyword.operator", r"[=!<>]=|\.\.|[-+*/<>~=]"),
        ],
    }


if __name__ == "__main__":
    print(json.dumps(grammar(), indent=2))
