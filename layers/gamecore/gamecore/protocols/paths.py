"""A route's path, matched as API Gateway matches it."""

import re


def path_pattern(path: str) -> str:
    """For re.DOTALL. In a path like "/arena/games/{id}", each parameter becomes a named group."""
    parts = []
    for part in path.split("/"):
        if part.endswith("+}"):
            parts.append(f"(?P<{part[1:-2]}>.*)")
        elif part.startswith("{"):
            parts.append(f"(?P<{part[1:-1]}>[^/]+)")
        else:
            parts.append(re.escape(part))
    return "/".join(parts)
