"""Makes man/dumpdiag-rules.5 from the manual's page on the pack format. With --check, only fails if it is stale."""

import argparse
import os
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "docs/reference/rule-packs.md"
PAGE = ROOT / "man/dumpdiag-rules.5"

HEAD = rf""".\" Made from {SOURCE.relative_to(ROOT)} by ./dev format. Edit that file.
.TH DUMPDIAG-RULES 5 2026-12-31 dumpdiag
.SH NAME
dumpdiag-rules \- the format of dumpdiag's rule packs"""

FOOT = """.SH SEE ALSO
.BR dumpdiag (1),
.BR dumpdiag-rules (1)
.PP
The files named in parentheses are in share/doc/dumpdiag/docs, under the prefix of the installation."""


def kind_of(node: Element) -> str:
    return node.tag.rpartition("}")[2]


def escaped(text: str) -> str:
    return text.replace("\\", r"\e")


def literal(text: str) -> str:
    """Text that a reader may copy, so roff must not turn its dashes into hyphens."""
    return escaped(text).replace("-", r"\-")


def link(node: Element) -> str:
    """A man page cannot be clicked, so a link into the manual names its file."""
    path = node.attrib["destination"].partition("#")[0]
    if not path or ":" in path:
        return inlines(node)
    return f"{inlines(node)} ({literal(os.path.relpath(SOURCE.parent / path, ROOT / 'docs'))})"


def inline(node: Element) -> str:
    match kind_of(node):
        case "text":
            return escaped(node.text or "")
        case "softbreak":
            return " "
        case "code":
            return rf"\fB{literal(node.text or '')}\fR"
        case "emph":
            return rf"\fI{inlines(node)}\fR"
        case "link":
            return link(node)
    raise unsupported(node)


def inlines(parent: Element) -> str:
    return "".join(inline(node) for node in parent)


def unsupported(node: Element) -> SystemExit:
    place = node.get("sourcepos", "").partition(":")[0]
    return SystemExit(f"{SOURCE}:{place}: make_man.py has no form for this {kind_of(node)}; add one, or reword it")


def as_text(line: str) -> str:
    """A line that starts with a dot or an apostrophe would be a request."""
    return re.sub(r"^(?=[.'])", r"\\&", line)


def filled(text: str) -> Iterator[str]:
    return map(as_text, textwrap.wrap(text, 120, break_long_words=False, break_on_hyphens=False))


def table(node: Element) -> Iterator[str]:
    """A tagged list, which fits any width. The heading stays, since the rows often read on from it."""
    for row in node:
        if len(row) != 2:
            raise unsupported(node)
        tag, meaning = (inlines(cell) for cell in row)
        if kind_of(row) == "table_header":
            tag, meaning = (r"\fI" + re.sub(r"\\f[BR]", "", text) + r"\fR" for text in (tag, meaning))
        yield from (".TP 16", as_text(tag), *filled(meaning))


def blocks(document: Element) -> Iterator[str]:
    previous = ""
    for node in document:
        match kind_of(node):
            case "heading":
                title = "".join(part.text or "" for part in node)
                yield ".SH " + ("DESCRIPTION" if node.get("level") == "1" else title.upper())
            case "paragraph":
                if previous != "heading":
                    yield ".PP"
                yield from filled(inlines(node))
            case "code_block":
                yield from (".PP", ".nf", *map(as_text, literal(node.text or "").splitlines()), ".fi")
            case "table":
                yield from table(node)
            case _:
                raise unsupported(node)
        previous = kind_of(node)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    xml = subprocess.check_output(["cmark-gfm", "--extension", "table", "--sourcepos", "--to", "xml", SOURCE])
    # Keys must not be hyphenated, and lines full of them look better ragged than justified.
    text = "\n".join([HEAD, ".nh", ".ad l", *blocks(ElementTree.fromstring(xml)), FOOT]) + "\n"
    if not check:
        PAGE.write_text(text, encoding="utf-8")
    elif PAGE.read_text(encoding="utf-8") != text:
        sys.exit(f"{PAGE.relative_to(ROOT)} is stale: run ./dev format")


if __name__ == "__main__":
    main()
