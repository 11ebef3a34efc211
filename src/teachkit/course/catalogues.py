"""Catalogues for a Python that is given only part of teachkit: the site's, or the sandbox's."""

import io
from collections.abc import Collection

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from teachkit.language import LOCALE


def catalogues_for(files: Collection[str]) -> dict[str, bytes]:
    """Each language's compiled catalogue, with no messages but those of these files.

    The others include marking schemes. Paths, here and in the result, begin with "teachkit/".
    """
    compiled = {}
    for path in sorted(LOCALE.glob("*/*/*.po")):
        catalogue = read_po(io.BytesIO(path.read_bytes()))
        for message in list(catalogue):
            if not any(f"teachkit/{file}" in files for file, _ in message.locations):
                catalogue.delete(message.id, message.context)
        write_mo(data := io.BytesIO(), catalogue)
        name = path.with_suffix(".mo").relative_to(LOCALE.parents[1]).as_posix()
        compiled[name] = data.getvalue()
    return compiled
