"""Markdown as HTML: maths as MathML, code in colour, pictures inline, links that still lead on."""

import base64
import mimetypes
import re
from collections.abc import Mapping
from contextlib import suppress
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from xml.etree.ElementTree import tostring

from bs4 import BeautifulSoup
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound


def page_name(notebook_name: str) -> str:
    """The page that a notebook becomes.

    >>> page_name("primer.ipynb")
    'primer.html'
    """
    return notebook_name.removesuffix(".ipynb") + ".html"


def coloured(code: str, language: str, _attributes: str = "") -> str:
    """Code as HTML spans that `colour_rules` styles."""
    try:
        return highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    except ClassNotFound:
        return escape(code)


def colour_rules() -> str:
    """CSS for `coloured` code, light and dark."""

    def rules(style: str) -> str:
        return "\n".join(HtmlFormatter(style=style).get_token_style_defs("pre"))

    return (
        f"@media print, (prefers-color-scheme: light) {{ {rules('xcode')} }}\n"
        f"@media screen and (prefers-color-scheme: dark) {{ {rules('github-dark')} }}"
    )


def mathml(latex: str, options: Mapping[str, Any]) -> str:
    """A formula as MathML, which browsers typeset themselves, or as its source if it is faulty."""
    display = "block" if options["display_mode"] else "inline"
    try:
        math = convert_to_element(latex.replace("{aligned}", "{align*}"), display=display)
    except Exception:  # latex2mathml's errors have no common base.
        return f'<code class="latex">{escape(latex)}</code>'
    # Chromium ignores the column lines that divide [A | b], so page.css draws them.
    for table in math.iterfind(".//mtable[@columnlines]"):
        for row in table:
            for cell, line in zip(row[:-1], table.attrib["columnlines"].split(), strict=False):
                if line == "solid":
                    cell.set("class", "ruled")
    # Symbols are held as character references, which must not be escaped a second time.
    return tostring(math, encoding="unicode").replace("&amp;#x", "&#x")


# Beside dollars, JupyterLab takes \\(x\\) and \\[x\\], and it finds maths inside HTML too.
_BRACKETED = re.compile(r"\\\\\((?P<inline>.+?)\\\\\)|\\\\\[(?P<block>.+?)\\\\\]", re.DOTALL)
_IN_HTML = re.compile(
    r"<(pre|code|script|style|textarea)\b.*?</\1>|<!--.*?-->|<[^>]*>|\\\$"
    rf"|{_BRACKETED.pattern}|\$\$(?P<double>.+?)\$\$|\$(?P<single>(?:(?!</)[^$])+)\$",
    re.DOTALL,
)


def _bracketed(state: StateInline, silent: bool) -> bool:
    if not (match := _BRACKETED.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        kind = "math_inline" if match["inline"] else "math_inline_double"
        state.push(kind, "math", 0).content = match["inline"] or match["block"]
    state.pos = match.end()
    return True


def _typeset(match: re.Match[str]) -> str:
    if match.lastgroup is None:
        return match[0]
    is_block = match.lastgroup in ("block", "double")
    return mathml(unescape(match[match.lastgroup]), {"display_mode": is_block})


_MARKDOWN = (
    MarkdownIt("commonmark", {"highlight": coloured})
    .enable(["table", "strikethrough"])
    .use(dollarmath_plugin, renderer=mathml, double_inline=True, allow_labels=False)
    .use(amsmath_plugin, renderer=lambda latex: mathml(latex, {"display_mode": True}))
)
_MARKDOWN.inline.ruler.before("escape", "bracketed_math", _bracketed)
_MARKDOWN.add_render_rule(
    "html_block", lambda _, tokens, at, *rest: _IN_HTML.sub(_typeset, tokens[at].content)
)


def prose_html(markdown: str, folder: Path, attachments: Mapping[str, Any] | None = None) -> str:
    """Render Markdown that belongs to a notebook in `folder`.

    >>> prose_html("## Why it works\\nSee [lesson 2](02.ipynb#Masks).", Path())
    '<h2 id="Why-it-works">Why it works</h2>\\n<p>See <a href="02.html#Masks">lesson 2</a>.</p>\\n'
    """
    soup = BeautifulSoup(_MARKDOWN.render(markdown), "html.parser")
    for heading in soup.select("h1, h2, h3, h4, h5, h6"):
        heading.attrs.setdefault("id", heading.get_text().replace(" ", "-"))  # As Jupyter does.
    for link in soup.select("a[href]"):
        with suppress(ValueError):  # An address that cannot be parsed stays as it was typed.
            url = urlsplit(str(link["href"]))
            if not url.netloc and url.path.endswith(".ipynb"):
                link["href"] = url._replace(path=page_name(url.path)).geturl()
    for image in soup.select("img[src]"):
        with suppress(ValueError):
            image["src"] = _inline(str(image["src"]), folder, attachments or {})
    return str(soup)


def _inline(address: str, folder: Path, attachments: Mapping[str, Any]) -> str:
    """The picture itself in place of its address, if it is attached or is a local file."""
    url = urlsplit(address)
    name = unquote(url.path)
    if url.scheme == "attachment" and attachments.get(name):
        kind, data = next(iter(attachments[name].items()))
        return f"data:{kind};base64,{data}"
    kind = mimetypes.guess_type(name)[0] or ""
    if not url.scheme and kind.startswith("image/") and (folder / name).is_file():
        return f"data:{kind};base64,{base64.b64encode((folder / name).read_bytes()).decode()}"
    return address


def with_linked_files(html: str, folder: Path) -> str:
    """A link to a file in `folder`, other than a page, becomes a download of the file itself."""
    soup = BeautifulSoup(html, "html.parser")
    for link in soup.select("a[href]"):
        with suppress(ValueError, OSError):
            url = urlsplit(str(link["href"]))
            path = (folder / unquote(url.path)).resolve()
            is_local = not (url.scheme or url.netloc) and path.is_relative_to(folder.resolve())
            if is_local and path.is_file() and path.suffix not in (".html", ".ipynb"):
                data = base64.b64encode(path.read_bytes()).decode()
                link["href"] = f"data:application/octet-stream;base64,{data}"
                link["download"] = path.name
    return str(soup)
