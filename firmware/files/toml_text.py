"""What is done to the text of a TOML file before it is parsed."""

import re

from firmware.files.text import InputError

MOST_KEY_PARTS = 16
MOST_DOTS = 20_000

_ENDS = r"(?=[ \t\xa0]*+(?:[,.=#\]}\n]|\Z))"
# A comment, or a text in any kind of quotes. Whatever is left open is taken whole, so one pass is enough.
_TOKEN = re.compile(
    rf"""
      \#[^\n]*
    | "{{3}}(?:[^"\\]++|\\.|"(?!""))*+"{{3,5}} | '{{3}}.*?(?:'{{3,5}}|\Z)
    | ["“”„]{{3}}(?:(?P<long>.*?)["“”]{{3}}|.*)
    | "(?P<basic>(?:[^"\\\n]++|\\[^\n])*+)"{_ENDS} | '[^'\n]*+'{_ENDS}
    | ["“”„](?P<double>[^\n]*?)["“”]{_ENDS} | ['‘’](?P<single>[^\n]*?)['‘’]{_ENDS}
    | ["“”„'‘’][^\n]*
    """,  # noqa: RUF001
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r'\\(?:["\\]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})')
_SHOUTED_BOOLEAN = re.compile(r"^([^#\"'\n]*=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE)
_PASTED_SPACE = re.compile(r"^[^#\"'\n]+", re.MULTILINE)


def tidy_toml(text: str) -> str:
    """Mend what people type and paste but TOML forbids: `True`, no-break spaces before a value, curly
    quotes, and the backslashes of a Windows path."""
    text = _TOKEN.sub(_straightened, text)
    text = _PASTED_SPACE.sub(lambda found: found[0].replace("\xa0", " "), text)
    return _SHOUTED_BOOLEAN.sub(lambda found: found[1] + found[2].lower(), text)


def _straightened(token: re.Match[str]) -> str:
    if token.lastgroup is None:
        return token[0]
    body = token[token.lastgroup]
    if token.lastgroup == "long":
        return f'"""{body}"""'
    if token.lastgroup == "double" and '"' in _ESCAPE.sub("", body) and token[0][0] == '"':
        return token[0]  # a stray quote, which the parser reports
    if token.lastgroup == "single" and "'" in body and token[0][0] == "'":
        return token[0]
    if token.lastgroup == "single" or _has_literal_backslashes(body):
        body = body.replace("\\", "\\\\")
    return '"' + re.sub(r'\\.|"', lambda found: '\\"' if found[0] == '"' else found[0], body) + '"'


def _has_literal_backslashes(body: str) -> bool:
    """In "maps\\new.json" the escape is valid, but nobody means a line end by it."""
    rest = _ESCAPE.sub("", body)
    return bool(re.search(r"\\" if body.lower().endswith(".json") else r"\\(?![btnfr])", rest))


def check_keys(text: str, name: str) -> None:
    """Refuse dotted keys that would take the parser's memory, which grows with the square of their length."""
    bare = _TOKEN.sub(lambda token: "\n" * token[0].count("\n"), text)
    for run in re.finditer(r"[^\n=,]+", bare):
        if run[0].count(".") >= MOST_KEY_PARTS:
            line = bare.count("\n", 0, run.start()) + 1
            raise InputError(f"{name}: line {line}: a key has too many parts; the limit is {MOST_KEY_PARTS}")
    if bare.count(".") > MOST_DOTS:
        raise InputError(f"{name}: the file has too many dotted keys; the limit is {MOST_DOTS:,} dots")
