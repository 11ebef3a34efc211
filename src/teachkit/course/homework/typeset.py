"""A student's argument as HTML. Whatever it says, it runs nothing, loads nothing and reads no file.

HTML that a student types stays text. The only pictures are those held in the Markdown itself.
"""

import re
from collections.abc import Mapping
from html import escape
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from teachkit.course.homework.photos import PHOTO
from teachkit.course.pages.prose import mathml
from teachkit.language import say

_MACRO = re.compile(r"\\(def|(re)?new(command|environment)|Declare)")  # may expand without end
_TAGS = """p br em strong s code pre blockquote ul ol li hr table thead tbody tr th td img div
math mrow mi mn mo mtext mspace msub msup msubsup mfrac msqrt mroot mover munder munderover mtable
mtr mtd mstyle mpadded mphantom menclose"""
_ATTRIBUTES = """src alt start display displaystyle mathvariant stretchy fence form accent
linethickness columnalign movablelimits width"""
_STYLE = "contain:paint;overflow:auto;overflow-wrap:anywhere"  # it cannot cover the next student's


def _formula(latex: str, options: Mapping[str, Any]) -> str:
    if _MACRO.search(latex):
        return f"<code>{escape(latex)}</code>"
    return mathml(latex, options)


def _picture(_: Any, tokens: Any, at: int, options: Any, photos: Any) -> str:
    address = tokens[at].attrs["src"]
    if address in photos:
        alt = tokens[at].content or say("a picture")
        return f'<img src="{photos[address]}" alt="{escape(alt)}">'
    words = say("A picture that is not in the notebook: {address}", address=say(address[:200]))
    return f"<em>[{escape(words)}]</em>"


_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable(["table", "strikethrough"])
    .disable(["link", "autolink", "reference"])  # an address is shown as it was typed
    .use(dollarmath_plugin, renderer=_formula, double_inline=True, allow_labels=False)
    .use(amsmath_plugin, renderer=lambda latex: _formula(latex, {"display_mode": True}))
)
_MARKDOWN.add_render_rule("image", _picture)
_MARKDOWN.add_render_rule("heading_open", lambda *_: "<p><strong>")
_MARKDOWN.add_render_rule("heading_close", lambda *_: "</strong></p>")


def argument_html(markdown: str) -> Markup:
    """Typeset Markdown that anyone may have written.

    >>> print(argument_html("*So* <b>").splitlines()[1])
    <p><em>So</em> &lt;b&gt;</p>
    """
    photos: dict[str, str] = {}

    def set_aside(photo: re.Match[str]) -> str:  # the parser is slow on a megabyte of address
        photos[name := f"photo-{len(photos) + 1}"] = photo[0]
        return name

    markdown = markdown.encode(errors="replace").decode()  # JSON can hold half a character
    html = nh3.clean(
        _MARKDOWN.render(PHOTO.sub(set_aside, markdown), photos),
        tags=set(_TAGS.split()),
        attributes={"*": set(_ATTRIBUTES.split())},
        allowed_classes={"mtd": {"ruled"}},
        url_schemes={"data"},
        url_relative="deny",
    )
    return Markup(f'<div class="argument" style="{_STYLE}">\n{html}</div>')
