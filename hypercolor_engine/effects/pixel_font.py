"""A font for LED matrices, seven rows high. Each letter is its rows, from the top."""

import unicodedata

ROWS = 7

# For each character: its width, and each row as one digit in base 32, with the left LED highest.
_GLYPHS = """
A5ehhvhhh B5uhhuhhu C5ehggghe D5uhhhhhu E5vgguggv F5vgguggg G5ehgnhhe H5hhhvhhh I37222227
J5111hhhe K5hikokih L5ggggggv M5hrllhhh N5hpljhhh O5ehhhhhe P5uhhuggg Q5ehhhlid R5uhhukih
S5ehge1he T5v444444 U5hhhhhhe V5hhhhha4 W5hhhllrh X5hha4ahh Y5hha4444 Z5v1248gv
a40061797 b488e999e c40078887 d41179997 e40069f87 f33474444 g40799716 h488e9999 i11011111
j21011112 k4889aca9 l22222221 m500ullll n400e9999 o40069996 p40e99e88 q40799711 r30056444
s4007861e t32272221 u40099997 v500hhha4 w500hhlla x500ha4ah y40999716 z400f168f
05ehjlphe 132622227 25eh168gv 35eh161he 4526aiv22 55vgu11he 65egguhhe 75v124888 85ehhehhe
95ehhf11e .10000001 ,20000112 :10010010 ;20010112 !11111101 ?5eh12404 '11100000 "35500000
-30007000 +5044v440 =400f0f00 *50level0 /31122244 \\34422211 (21222221 )22111112 [23222223
]23111113 <30124210 >30421240 _4000000f %5pq248bj #5aavavaa &5cik8lid @5ehnlnge $54fke5u4
|11111111 °32520000 €578u8u87 £5698u88v ♥50avve40
"""
_SPELLINGS = str.maketrans(
    {"ß": "ss", "ø": "o", "Ø": "O", "æ": "ae", "Æ": "AE", "ł": "l", "Ł": "L", "\u2764": "♥"}
    | dict.fromkeys("\u2018\u2019`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2013\u2014\u2212", "-")
)


def lettering(text: str) -> list[str]:
    """Return the rows that spell a text, in 0 and 1. Accents go, and other scripts become `?`."""
    glyphs = {glyph[0]: glyph for glyph in _GLYPHS.split()} | {" ": " 20000000"}
    plain = unicodedata.normalize("NFKD", " ".join(text.split()).translate(_SPELLINGS))
    letters = [each for each in plain if unicodedata.category(each) not in ("Mn", "Cf")] or [" "]
    spelt = [glyphs.get(each, glyphs["?"]) for each in letters]
    return ["0".join(f"{int(g[2 + row], 32):0{g[1]}b}" for g in spelt) for row in range(ROWS)]
