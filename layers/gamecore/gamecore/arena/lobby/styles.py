"""The styles that can be offered: the defaults, and the host's own on top."""

from collections.abc import Sequence

from gamecore.arena.context import Context
from gamecore.arena.refusals import UnknownStyle
from gamecore.arena.storage import keys
from gamecore.arena.storage.database import overwrite
from gamecore.catalog import GAMES, default_style, default_styles
from gamecore.kit.style import MAX_ID, Style


class Styles:
    def __init__(self, context: Context) -> None:
        self._db = context.db

    def get(self, style_id: int) -> Style:
        stored = self._db.get(Style, keys.style(style_id)) if 0 <= style_id <= MAX_ID else None
        style = stored.value if stored else default_style(style_id)
        if style and style.game in GAMES:
            return style
        raise UnknownStyle("There is no style with that id. GetListOfGameStyles lists them.")

    def all(self) -> list[Style]:
        styles = default_styles() | {stored.value.id: stored.value for stored in self._db.query(Style, keys.style())}
        return [styles[style_id] for style_id in sorted(styles) if styles[style_id].game in GAMES]

    def save(self, styles: Sequence[Style]) -> None:
        """All or none."""
        if styles:
            self._db.commit([overwrite(keys.style(style.id), style) for style in styles])
