"""The names of keys, and where they lie on a keyboard.

A key is named for its place on a US keyboard, whatever it types. A board lists its rows from the
left, as `key` or `key:width` in units of one letter key, where `_` is a gap.
"""

type Places = dict[str, tuple[float, float]]

# In `Hardware.keys`: an LED under a key whose name the device does not tell.
UNNAMED = "?"

F_KEYS = "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"
DIGITS = "` 1 2 3 4 5 6 7 8 9 0 - = back:2"
UPPER = "tab:1.5 q w e r t y u i o p [ ] bar:1.5"
HOME = "caps:1.75 a s d f g h j k l ; ' enter:2.25"
LOWER = "lshift:2.25 z x c v b n m , dot /"
THUMBS = "lctrl:1.25 win:1.25 lalt:1.25 space:6.25"
MODIFIERS = f"{THUMBS} ralt:1.25 fn:1.25 menu:1.25 rctrl:1.25"


def laid_out(rows: list[str], *, left: float = 0, below_first: float = 0) -> Places:
    """Return the centre of each key, with y down."""
    places = {}
    for number, row in enumerate(rows):
        x = left
        for key in row.split():
            name, _, width = key.partition(":")
            places[name] = x + float(width or 1) / 2, number + (below_first if number else 0)
            x += float(width or 1)
    places.pop("_", None)
    return places


FULL_SIZE = laid_out(
    [
        "esc _ f1 f2 f3 f4 _:.5 f5 f6 f7 f8 _:.5 f9 f10 f11 f12 _:.25 print scroll pause",
        f"{DIGITS} _:.25 ins home pgup _:.25 num n/ n* n-",
        f"{UPPER} _:.25 del end pgdn _:.25 n7 n8 n9 n+",
        f"{HOME} _:3.5 n4 n5 n6",
        f"{LOWER} rshift:2.75 _:1.25 up _:1.25 n1 n2 n3 nenter",
        f"{MODIFIERS} _:.25 left down right _:.25 n0:2 ndot",
    ],
    below_first=0.25,
) | {"n+": (22, 2.75), "nenter": (22, 4.75)}
