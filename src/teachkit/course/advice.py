"""A lesson's advice about Jupyter's menus and keys is false on a page, so its Markdown marks it.

The marks are HTML comments, which a notebook does not show.
"""

import re

_JUPYTER = re.compile(r" ?<!--jupyter-->.*?<!--/jupyter-->", re.DOTALL)
_INSTEAD = re.compile(r"<!--(live|offline):(.*?)-->", re.DOTALL)


def for_a_page(markdown: str, *, live: bool) -> str:
    """The text without its advice for Jupyter, and with that for this kind of page.

    >>> text = "Edit it. <!--jupyter-->Choose Run.<!--/jupyter--><!--live: Press Run.-->"
    >>> for_a_page(text, live=True), for_a_page(text, live=False)
    ('Edit it. Press Run.', 'Edit it.')
    """
    kind = "live" if live else "offline"
    return _INSTEAD.sub(lambda it: it[2] if it[1] == kind else "", _JUPYTER.sub("", markdown))
