"""What users add to the catalog: palettes, presets, favourites and playlists."""

from msgspec import Struct, field

from .controls import Values
from .scenes import EffectSource, new_id


class Preset(Struct, frozen=True):
    """An effect with tuned controls, under a name."""

    name: str
    effect_id: str
    controls: Values
    id: str = field(default_factory=new_id)


class Playlist(Struct, frozen=True):
    """Looks that take turns. An entry is an effect, or the ID of a scene."""

    name: str
    entries: tuple[EffectSource | str, ...]
    seconds: float
    transition_s: float
    beats: int | None = None
    shuffle: bool = False
    id: str = field(default_factory=new_id)


class Library(Struct, frozen=True):
    """A palette is its colours as hex, with spaces between. Favourites are effect or preset IDs."""

    palettes: dict[str, str] = {}
    presets: dict[str, Preset] = {}
    favorites: tuple[str, ...] = ()
    playlists: dict[str, Playlist] = {}
