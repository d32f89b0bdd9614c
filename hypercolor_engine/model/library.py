"""What users add to the catalog: palettes, presets, favourites, playlists and formulas."""

from msgspec import Struct, field

from .controls import Values
from .scenes import EffectSource, new_id

MAX_FORMULAS = 200

MAX_ENTRIES = 500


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


class FormulaControl(Struct, frozen=True, omit_defaults=True):
    """A slider if it has a default, and a colour if it has one of those."""

    id: str
    default: float | None = None
    min: float = 0.0
    max: float = 1.0
    step: float | None = None
    color: str | None = None
    description: str = ""


class Formula(Struct, frozen=True):
    """An effect written as expressions. Each of `values` is `name = expression`."""

    id: str
    name: str
    description: str
    color: str
    values: tuple[str, ...] = ()
    controls: tuple[FormulaControl, ...] = ()
    palette: str = "Rainbow"


class Library(Struct, frozen=True):
    """A palette is its colours as hex, with spaces between. Favourites are effect or preset IDs."""

    palettes: dict[str, str] = {}
    presets: dict[str, Preset] = {}
    favorites: tuple[str, ...] = ()
    playlists: dict[str, Playlist] = {}
    formulas: dict[str, Formula] = {}
