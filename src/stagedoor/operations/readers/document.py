"""The creator document as a file: YAML 1.2 or JSON in, YAML out. `domain.document` checks what it says."""

import io
import json
import re
from contextlib import suppress
from functools import cache
from typing import Any, get_args

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.representer import SafeRepresenter

from stagedoor.domain.conversation import Language
from stagedoor.domain.creator import Creator
from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.readers.text import at_line, decode, line_of, unfenced

_FIELD = "document"
_TAG = "tag:yaml.org,2002:"
_KNOWN_TAGS = {
    _TAG + name for name in ("map", "seq", "str", "int", "float", "bool", "null", "timestamp", "merge", "value")
}
_MAX_DEPTH = 50
_ALIAS_ALLOWANCE = 1_000_000
"""What aliases may add to a document, in characters."""


def read_document(content: bytes) -> dict[str, Any]:
    """Plain JSON values. Dates stay as written, and so does a number or `true` where the schema wants text."""
    text = unfenced(decode(content, _FIELD))
    try:
        document = _read_json(text) if re.match(r'\s*{\s*"', text) else _read_yaml(text)
    except RecursionError:
        raise InvalidInput.at(_FIELD, _too_deep()) from None
    if not isinstance(document, dict):
        raise at_line(_FIELD, 1, Phrase("Write keys with their values, such as “name: Maya”."))
    return document


def write_document(document: dict[str, Any]) -> str:
    """YAML that `read_document` reads back as the same values. Give it JSON values only."""
    yaml = YAML(typ="safe", pure=True)
    yaml.Representer = _Representer
    yaml.default_flow_style = False
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.width = 1_000_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    output = io.StringIO()
    yaml.dump(document, output)
    return output.getvalue()


class _Representer(SafeRepresenter):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> ScalarNode:
        style = None
        if not text.replace("\n", "").isprintable():
            style = '"'
        elif "\n" in text:
            style = "|" if text == text.strip() else '"'
        elif re.fullmatch(r"(?i)y|n|yes|no|on|off|[\d:._-]+", text):
            style = '"'  # YAML 1.1 tools would read a boolean or a number.
        return self.represent_scalar(_TAG + "str", text, style=style)


_Representer.add_representer(str, _Representer.represent_text)


@cache
def _text_keys() -> frozenset[str]:
    """The keys of the schema that take free text, or a list of it."""

    def takes_text(schema: dict[str, Any]) -> bool:
        inner = [*schema.get("anyOf", ()), *([schema["items"]] if "items" in schema else ())]
        return (schema.get("type") == "string" and "enum" not in schema) or any(map(takes_text, inner))

    schema = Creator.model_json_schema()
    models = (schema, *schema["$defs"].values())
    keys = {key for model in models for key, field in model.get("properties", {}).items() if takes_text(field)}
    return frozenset(keys | set(get_args(Language)))


def _too_deep() -> Phrase:
    return Phrase("The document is nested too deeply, or an alias refers to itself.")


def _repeated(key: str, line: int) -> InvalidInput:
    return at_line(_FIELD, line, Phrase("The key “{key}” appears twice. Keep one.", key=key[:60]))


def _read_json(text: str) -> Any:
    try:
        document = json.loads(text, strict=False, parse_constant=str, parse_int=_integer)
    except json.JSONDecodeError as error:
        raise at_line(_FIELD, error.lineno, Phrase("This is not valid JSON ({cause}).", cause=error.msg)) from None
    # The parser keeps the last of two equal keys, and tells no positions.
    open_objects: list[set[str]] = []
    for token in re.finditer(r'[{}]|("(?:[^"\\]++|\\.)*+")(\s*+:)?', text):
        if token[0] == "{":
            open_objects.append(set())
        elif token[0] == "}":
            open_objects.pop()
        elif token[2]:
            key = json.loads(token[1], strict=False)
            if key in open_objects[-1]:
                raise _repeated(key, line_of(text, token.start()))
            open_objects[-1].add(key)
    return _with_text(document, "")


def _integer(digits: str) -> int | str:
    return int(digits) if len(digits) < 100 else digits


def _with_text(value: Any, key: str) -> Any:
    if isinstance(value, dict):
        return {name: _with_text(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_with_text(each, key) for each in value]
    return json.dumps(value) if isinstance(value, int | float) and key in _text_keys() else value


def _read_yaml(text: str) -> Any:
    # Copied from a web page, the indentation or the space after a key is a no-break one, which YAML takes for text.
    text = re.sub(r"(?m)^[ \xa0]*(?:-[ \xa0]+)?(?:[a-z_]+:\xa0)?", lambda start: start[0].replace("\xa0", " "), text)
    try:
        roots = [root for root in YAML(typ="safe", pure=True).compose_all(text) if root.value != ""]
    except ReaderError as error:
        raise at_line(_FIELD, line_of(text, error.position), Phrase("Remove the control character.")) from None
    except MarkedYAMLError as error:
        raise _syntax_error(text, error) from None
    except (YAMLError, AssertionError, ValueError, OverflowError):  # An unknown version, or an escape beyond Unicode.
        raise InvalidInput.at(_FIELD, Phrase("This is not valid YAML 1.2.")) from None
    if len(roots) > 1:
        raise _at(roots[1], Phrase("A second document starts here. Keep one to a file."))
    return _Builder(2 * len(text) + _ALIAS_ALLOWANCE).value(roots[0], "", 0) if roots else None


def _syntax_error(text: str, error: MarkedYAMLError) -> InvalidInput:
    lines = text.split("\n")
    # An unclosed quote or bracket is noticed far below the line that opened it.
    is_unclosed = re.search("quoted scalar|flow|simple key", error.context or "")
    mark = (error.context_mark if is_unclosed else error.problem_mark) or error.problem_mark
    number = min(mark.line if mark else 0, len(lines) - 1)
    if re.match(r" *\t", lines[number]) or "'\\t'" in (error.problem or ""):
        cause = Phrase("YAML takes spaces here, not tabs.")
    else:
        cause = Phrase(
            "This is not valid YAML ({cause}). Check the indentation, and put quotes around text that holds a colon.",
            cause=(error.problem or "")[:100],
        )
    return at_line(_FIELD, number + 1, cause)


def _at(node: Node, cause: Phrase) -> InvalidInput:
    return at_line(_FIELD, node.start_mark.line + 1, cause)


class _Builder:
    """Values from YAML's nodes, within a budget: a few aliases of aliases can stand for billions of values."""

    def __init__(self, budget: int) -> None:
        self._budget = budget

    def value(self, node: Node, key: str, depth: int) -> Any:
        self._budget -= len(node.value) + 1
        if self._budget < 0:
            raise _at(node, Phrase("Aliases repeat this value too many times."))
        if depth > _MAX_DEPTH:
            raise _at(node, _too_deep())
        if node.tag not in _KNOWN_TAGS:
            raise _at(node, Phrase("Put quotes around text that starts with “!”."))
        if isinstance(node, MappingNode):
            return self._mapping(node, depth + 1)
        if isinstance(node, SequenceNode):
            return [self.value(each, key, depth + 1) for each in node.value]
        return _scalar(node, key)

    def _mapping(self, node: MappingNode, depth: int) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, value_node in node.value:
            if not isinstance(key, ScalarNode):
                raise _at(key, Phrase("A key must be a word. Put quotes around text that starts with a bracket."))
            if key.value in own:
                raise _repeated(key.value, key.start_mark.line + 1)
            self._budget -= len(key.value)
            value = self.value(value_node, key.value, depth)
            sources = value if isinstance(value, list) else [value]
            if key.tag == _TAG + "merge" and all(isinstance(source, dict) for source in sources):
                for source in sources:
                    merged = source | merged
            else:
                own[key.value] = value
        return merged | own


def _scalar(node: Node, key: str) -> Any:
    kind, text = str(node.tag).removeprefix(_TAG), node.value
    if kind == "null":
        return None
    if key in _text_keys():
        return text
    if kind == "bool":
        return text.lower() in ("true", "yes", "y", "on")
    with suppress(ValueError):
        if kind == "int":
            return int(text, 0 if re.match("[+-]?0[xob]", text) else 10)
        if kind == "float":
            return float(text)
    return text
