"""What the import pages share."""

import re
from collections.abc import Iterable

GONE = "That file is no longer here: it has been imported, or it waited too long. Send it again if need be."


def for_page(texts: Iterable[str]) -> list[str]:
    """Messages name the command line's options in brackets. A page has fields for them."""
    return [re.sub(r" \(--[a-z -]+\)", "", text) for text in texts]
