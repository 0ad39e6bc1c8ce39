"""The syntax of SGF, whatever the game. Nothing here recurses, so any depth is safe."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from .errors import FormatError, quoted
from .limits import MAX_SGF_DEPTH, MAX_SGF_ITEMS

Properties = dict[str, list[str]]


class Node(NamedTuple):
    """A node of a `Tree`. `parent` is an index into the tree, and -1 for the root."""

    parent: int
    properties: tuple[tuple[str, tuple[str, ...]], ...]

    def values(self, name: str) -> tuple[str, ...]:
        """A property's values: none if the node lacks it."""
        return next((values for key, values in self.properties if key == name), ())


Tree = tuple[Node, ...]
"""Parents come before their children, and a main line before its variations.

The tree is flat so that comparing, hashing and pickling it need no recursion either.
"""


@dataclass(slots=True, eq=False, repr=False)
class Draft:
    """A node of a tree that is being built or edited."""

    properties: Properties = field(default_factory=dict)
    children: list[Draft] = field(default_factory=list)

    def add(self, properties: Properties) -> Draft:
        """Give this node one more child, and return it."""
        self.children.append(Draft(properties))
        return self.children[-1]


_ROOT = re.compile(r"\(\s*+(?:;\s*+){1,9}[A-Za-z0-9]++\s*+\[")
_NAMED_ROOT = re.compile(r"\(\s*+;\s*+(?:(?:FF|CA|AP)\[[^\]]{0,60}\]\s*+){0,3}GM\[")
_STRUCTURE = re.compile(r"[()]|\[(?:(?:[^\\\]]++|\\.)*+\])?", re.DOTALL)
_BARE_ROOT = re.compile(r"\s*+\(\s*+(?:;|$)")
_STRAY_MOVE = re.compile(r";\s*+[1-4]\[[a-t][0-9]", re.IGNORECASE)
_TOKEN = re.compile(r"\s*+(?:([();])|([A-Za-z0-9]*+)\s*+\[((?:[^\\\]]++|\\.)*+)\])", re.DOTALL)
_UNFINISHED = re.compile(r"\s*+[A-Za-z0-9]*+\s*+(?:\[|$)")


def find(text: str) -> int | None:
    """Where the first game tree starts, if the text has one."""
    found = _BARE_ROOT.match(text) or _ROOT.search(text)
    return text.index("(", found.start()) if found else None


def games(text: str) -> list[str]:
    """The text in parts, each with one game tree. A broken tree spoils no other."""
    starts, at = [], find(text)
    while at is not None:
        starts.append(at)
        following = _ROOT.search(text, _end_of_tree(text, at))
        at = following.start() if following else None
    return [text[start:end] for start, end in pairwise([0, *starts[1:], len(text)])]


def _end_of_tree(text: str, start: int) -> int:
    """Where it closes, or where another game begins if it never does."""
    depth = 0
    for token in _STRUCTURE.finditer(text, start):
        if depth and _NAMED_ROOT.match(text, token.start()):
            return token.start()
        if token[0] == "[":
            break
        depth += (token[0] == "(") - (token[0] == ")")
        if token[0] == ")" and not depth:
            return token.end()
    return len(text)


def in_place(parts: list[str], number: int) -> str:
    """Part `number`, from 1, with blank lines before it so that an error names the file's line."""
    return "\n" * sum(part.count("\n") for part in parts[: number - 1]) + parts[number - 1]


def parse(text: str) -> Draft:
    """The game tree in one of those parts."""
    at = find(text)
    if at is None:
        raise FormatError("there is no record here: one starts with (;")
    if stray := _STRAY_MOVE.search(text, 0, at):
        raise _fault(text, stray.start(), "there are moves before the record's opening (;")
    top = node = Draft()
    forks: list[Draft] = []
    in_node = False
    values: list[str] | None = None
    for _ in range(MAX_SGF_ITEMS):
        token = _TOKEN.match(text, at)
        if not token:
            raise _unexpected(text, at)
        mark, name, value = token.groups()
        if mark == ";":
            node, in_node, values = node.add({}), True, None
        elif mark == "(":
            forks.append(node)
            in_node = False
            if len(forks) > MAX_SGF_DEPTH:
                raise FormatError(f"variations are nested too deep: the limit is {MAX_SGF_DEPTH:,}")
        elif mark == ")":
            node, in_node = forks.pop(), False
            if not forks:
                # One bracket too many would otherwise end the game early, and silently.
                if stray := _STRAY_MOVE.search(text, token.end()):
                    raise _fault(
                        text, stray.start(), "there are moves after the record's closing )"
                    )
                return top.children[0]
        else:
            if name:
                values = node.properties.setdefault(name.upper(), [])
            if not in_node or values is None:
                cause = f"{quoted(token[0].strip())} needs a ; and a property name before it"
                raise _fault(text, token.start(3), cause)
            values.append(_unescaped(value) if "\\" in value else value)
        at = token.end()
    raise FormatError(
        f"the record is too large: the limit is {MAX_SGF_ITEMS:,} nodes, brackets and values"
    )


def _unescaped(value: str) -> str:
    """A backslash keeps the next character as it is, but removes a line break."""
    parts = value.split("\\\\")
    return "\\".join([part.replace("\\\n", "").replace("\\", "") for part in parts])


def _unexpected(text: str, at: int) -> FormatError:
    if unfinished := _UNFINISHED.match(text, at):
        missing = "a [ is never closed" if unfinished[0].endswith("[") else "its last ) is missing"
        where = unfinished.end() if unfinished[0].endswith("[") else at
        return _fault(text, where, f"the record is cut short: {missing}")
    rest = text[at:].lstrip()
    cause = f"{quoted(rest[:40].splitlines()[0], 20)} does not belong in a record"
    return _fault(text, len(text) - len(rest), f"{cause} (in a comment, write ] as \\])")


def _fault(text: str, at: int, cause: str) -> FormatError:
    line = text.count("\n", 0, at) + 1
    return FormatError(f"line {line}: {cause}")


def walk(root: Draft) -> Iterator[Draft]:
    """Every node, parents first. A child that the caller adds to a node is visited too."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting.extend(node.children)


def freeze(root: Draft) -> Tree:
    """The finished tree."""
    nodes: list[Node] = []
    waiting = [(-1, root)]
    while waiting:
        parent, draft = waiting.pop()
        waiting.extend((len(nodes), child) for child in reversed(draft.children))
        nodes.append(Node(parent, tuple((k, tuple(v)) for k, v in draft.properties.items())))
    return tuple(nodes)


def thaw(tree: Tree) -> list[Draft]:
    """An editable copy of each node, under the same index."""
    drafts: list[Draft] = []
    for node in tree:
        properties = {name: list(values) for name, values in node.properties}
        drafts.append(drafts[node.parent].add(properties) if drafts else Draft(properties))
    return drafts


def write(root: Draft) -> str:
    """The tree as text, a node to a line. It is not indented, which would cost depth squared."""
    lines = []
    waiting: list[Draft | str] = [")", root, "("]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            lines.append(item)
            continue
        lines.append(";" + "".join(_property(*each) for each in item.properties.items()))
        for child in reversed(item.children):
            waiting.extend((")", child, "(") if len(item.children) > 1 else (child,))
    return "\n".join(lines) + "\n"


def _property(name: str, values: list[str]) -> str:
    escaped = (value.replace("\\", "\\\\").replace("]", "\\]") for value in values)
    return name + "".join(f"[{value}]" for value in escaped)
