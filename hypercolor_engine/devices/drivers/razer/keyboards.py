"""Where a keyboard's keys lie, and which cell of its matrix lights each.

A key map lists the matrix row by row, where `a..b` is a run of the board's keys and `_` is a gap.
"""

from collections.abc import Iterator

from ....model.keys import DIGITS, F_KEYS, HOME, LOWER, MODIFIERS, THUMBS, UPPER, Places, laid_out
from ....model.layout import PerimeterLoop

UNDERGLOW = "glow-"


def _line(name: str, leds: int, start: tuple[float, float], end: tuple[float, float]) -> Places:
    (x, y), (to_x, to_y) = start, end
    steps = (step / (leds - 1) for step in range(leds))
    return {f"{name}{n}": (x + (to_x - x) * t, y + (to_y - y) * t) for n, t in enumerate(steps)}


def _desktop() -> Places:
    rows = [
        "m0 _:.25 esc _ f1 f2 f3 f4 _:.5 f5 f6 f7 f8 _:.5 f9 f10 f11 f12 _:.25 print scroll pause"
        " _:.25 prev play next mute",
        f"m1 _:.25 {DIGITS} _:.25 ins home pgup _:.25 num n/ n* n-",
        f"m2 _:.25 {UPPER} _:.25 del end pgdn _:.25 n7 n8 n9 n+",
        f"m3 _:.25 {HOME} _:3.5 n4 n5 n6",
        f"m4 _:.25 {LOWER} rshift:2.75 _:1.25 up _:1.25 n1 n2 n3 nenter",
        f"m5 _:.25 {MODIFIERS} _:.25 left down right _:.25 n0:2 ndot",
    ]
    loop = PerimeterLoop(top=25, right=8, bottom=25, left=8).points().tolist()
    return (
        laid_out(rows, left=-1.25, below_first=0.25)
        # The two tall keys, and what lies off the rows.
        | {"n+": (22, 2.75), "nenter": (22, 4.75), "logo": (11.25, 6.25)}
        | {"louder": (22, -0.6), "softer": (21, -0.6)}
        | {f"glow-e{n}": (x * 23.5 - 0.5, y * 7.5 - 1) for n, (x, y) in enumerate(loop)}
        | _line("glow-l", 9, (-2, 0), (-2, 5.25))
        | _line("glow-r", 9, (23.25, 0), (23.25, 5.25))
        | _line("glow-w", 20, (-1.5, 7.5), (22.75, 7.5))
    )


_DESKTOP = _desktop()
_SIXTY = laid_out([f"esc{DIGITS[1:]}", UPPER, HOME, f"{LOWER} rshift:2.75", MODIFIERS])
_COMPACT_BELOW = [
    f"{UPPER} pgup",
    f"{HOME} pgdn",
    f"{LOWER} rshift:1.75 up ins",
    f"{THUMBS} ralt fn rctrl left down right",
]
_SIXTY_FIVE = laid_out([f"esc{DIGITS[1:]} del", *_COMPACT_BELOW]) | {"logo": (8, 5)}
_SEVENTY_FIVE = (
    laid_out([f"esc _:.25 {F_KEYS}", f"{DIGITS} del", *_COMPACT_BELOW], below_first=0.25)
    | _line("glow-l", 9, (-0.75, 0), (-0.75, 5.25))
    | _line("glow-r", 9, (16.75, 0), (16.75, 5.25))
)
_LAPTOP_ABOVE = [f"esc {F_KEYS} ins del", DIGITS, UPPER, HOME]
_LAPTOP = laid_out(
    [
        *_LAPTOP_ABOVE,
        f"{LOWER} rshift:2.75",
        "lctrl lfn win lalt space:5 ralt fn rctrl left up right",
    ]
) | {"up": (13.5, 4.75), "down": (13.5, 5.25)}
_WIDE_LAPTOP = (
    laid_out(
        [
            *_LAPTOP_ABOVE,
            f"{LOWER} up rshift:1.75",
            "lctrl lfn win lalt space:5 ralt rctrl left down right fn",
        ]
    )
    | laid_out(["prev next dial play mute"], left=16)
    | _line("pad-t", 6, (16, 1), (21, 1))
    | _line("pad-b", 6, (16, 5), (21, 5))
    | _line("pad-l", 3, (16, 2), (16, 4))
    | _line("pad-r", 3, (21, 2), (21, 4))
)
_KEYPAD = laid_out(["1 2 3 4 5", "6 7 8 9 10", "11 12 13 14 15", "16 17 18 19 wheel", "_:5.5 20"])

# fmt: off
_TENKEYLESS = [
    "esc _ f1..pause", "`..pgup", "tab..pgdn", "caps..' _ enter", "lshift _ z../ _ rshift _ up",
    "lctrl..lalt _ _ _ space _ _ _ ralt..right",
]
_NUMBER_PAD = ["", "num..n-", "n7..n+", "_ _ _ n4..n6", "_ n1..nenter", "_ n0 ndot"]
_LOGO_BELOW = "_ lctrl..lalt _ _ space _ _ _ ralt logo fn..right _ n0 ndot"
_MACROS = ["m0", "m1", "m2", "m3", "m4", "m5"]
_GAPS = ["_"] * 6


def _beside(*blocks: list[str]) -> list[str]:
    return [" ".join(parts) for parts in zip(*blocks, strict=True)]


def _topped(rows: list[str], keys: str) -> list[str]:
    return [f"{rows[0]} {keys}", *rows[1:]]


_FULL = _beside(_TENKEYLESS, _NUMBER_PAD)
_INSET = _beside(_GAPS, _FULL)
_INSET_TENKEYLESS = _beside(_GAPS, _TENKEYLESS)
_MEDIA = _topped(_INSET, "prev..mute")
_V4 = [
    *_beside(_GAPS, _MACROS, _topped(_FULL, "prev..mute")), "glow-l0..glow-l8 glow-r0..glow-r8",
]

_KEY_MAPS: dict[str, tuple[Places, list[str]]] = {
    "full": (_DESKTOP, _FULL),
    "full-media": (_DESKTOP, _topped(_FULL, "prev..mute")),
    "inset": (_DESKTOP, _INSET),
    "inset-logo": (_DESKTOP, _topped(_INSET, "_ _ logo")),
    "inset-media": (_DESKTOP, _MEDIA),
    "inset-dial": (_DESKTOP, _topped(_INSET, "prev _ mute")),
    "macros": (_DESKTOP, _beside(["_", *_MACROS[1:]], _topped(_FULL, "_ _ logo"))),
    "widow-2019": (_DESKTOP, [*_INSET[:5], _LOGO_BELOW]),
    "widow-elite": (_DESKTOP, [*_MEDIA[:5], _LOGO_BELOW]),
    "widow-v3-pro": (_DESKTOP, [
        f"{_FULL[0]} _ prev..mute", *_FULL[1:3], "caps..' _ enter logo _ _ n4..n6", *_FULL[4:],
    ]),
    "widow-v4": (_DESKTOP, _V4),
    "widow-v4-pro": (_DESKTOP, [*_V4, "glow-w0..glow-w19"]),
    "widow-v4-x": (_DESKTOP, _beside(_MACROS, _FULL)),
    "cynosa-v2": (_DESKTOP, [
        *_MEDIA[:4], "_ lshift _ z../ _ rshift louder up softer n1..nenter", _MEDIA[5],
    ]),
    "stalker-v2": (_DESKTOP, [_FULL[0], "`..= _ back..n-", *_FULL[2:]]),
    "underglow": (_DESKTOP, [
        *_MEDIA, "glow-e0..glow-e21", "glow-e22..glow-e43", "glow-e44..glow-e65",
    ]),
    "tkl": (_DESKTOP, _TENKEYLESS),
    "tkl-short": (_DESKTOP, ["esc _ f1..f12", *_TENKEYLESS[1:]]),
    "tkl-inset": (_DESKTOP, _INSET_TENKEYLESS),
    "tkl-logo": (_DESKTOP, _topped(_INSET_TENKEYLESS, "_ _ logo")),
    "tkl-dial": (_DESKTOP, ["_ esc _ f1..scroll _ pause", *_INSET_TENKEYLESS[1:]]),
    "tkl-v4": (_DESKTOP, [
        "esc _ f1..f8 _ f9..pause", "`..back _ ins..pgup", "tab..bar _ del..pgdn",
        "caps..' _ enter", "lshift _ z../ _ rshift _ _ up",
        "lctrl..lalt _ _ _ _ space _ _ _ ralt..right",
    ]),
    "75%": (_SEVENTY_FIVE, [
        "glow-l0 esc..f12 glow-l1 glow-l5 glow-l8 glow-r0",
        "glow-l2 `..= _ back del glow-r2",
        "glow-l3 tab..bar _ pgup glow-r3",
        "glow-l4 caps..' _ enter _ pgdn glow-r4",
        "glow-l6 lshift _ z../ _ rshift..ins glow-r6",
        "glow-l7 lctrl..lalt _ glow-r1 glow-r5 space glow-r8 _ _ ralt..right glow-r7",
    ]),
    "65%": (_SIXTY_FIVE, [
        "esc..= _ back del", "tab..bar _ pgup", "caps..' _ enter _ pgdn",
        "lshift _ z../ _ rshift ins up", "lctrl..lalt _ _ _ space logo _ _ ralt..right",
    ]),
    "60%": (_SIXTY, [
        "_ esc..back", "_ tab..bar", "_ caps..' _ enter", "_ lshift _ z../ _ rshift",
        "_ lctrl..lalt _ _ _ space _ _ _ ralt..rctrl",
    ]),
    "blade": (_LAPTOP, [
        "_ esc..del", "_ `..= _ back", "_ tab..] _ bar", "_ caps..' _ _ enter",
        "_ lshift _ z../ _ _ rshift", "_ lctrl..win _ lalt _ space _ ralt..down",
    ]),
    "stealth": (_LAPTOP, [
        "_ esc..del", "_ `..back back", "tab _ q..bar bar", "caps _ a..' _ enter enter",
        "lshift _ z..rshift rshift rshift", "lctrl..lalt _ space space _ space ralt..down",
    ]),
    "blade-pro": (_WIDE_LAPTOP, [
        "_ _ esc..ins _ del _ prev..dial _ play mute",
        "_ _ `..back _ _ _ pad-t0..pad-t5",
        "_ _ tab _ q..] _ bar _ pad-l0 _ _ _ _ pad-r0",
        "_ caps _ _ a..' _ _ _ enter pad-l1 _ _ _ _ pad-r1",
        "lshift _ _ _ z..up _ _ _ rshift pad-l2 _ _ _ _ pad-r2",
        "lctrl _ lfn win _ lalt _ space _ _ ralt _ rctrl..fn _ _ pad-b0..pad-b5",
    ]),
    "keypad": (_KEYPAD, ["1..5", "6..10", "11..15", "16..20"]),
    "keypad-row": (_KEYPAD, ["1..20"]),
}
# fmt: on


def is_key_map(name: str) -> bool:
    """Tell a key map's name from a list of parts."""
    return name in _KEY_MAPS


def key_map(name: str) -> tuple[Places, list[list[str | None]]]:
    """Return the centres of the keys, with y down, and the key in each cell of each row."""
    board, rows = _KEY_MAPS[name]
    cells = [list(_keys(row, list(board))) for row in rows]
    used = {key for row in cells for key in row}
    return {key: place for key, place in board.items() if key in used}, cells


def _keys(row: str, board: list[str]) -> Iterator[str | None]:
    for run in row.split():
        first, _, last = run.partition("..")
        if run == "_":
            yield None
        else:
            yield from board[board.index(first) : board.index(last or first) + 1]
