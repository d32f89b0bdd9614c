"""The Razer models that take whole frames in the common 90-byte reports.

IDs, interfaces, sizes, parts and key maps were read in OpenRGB's `RazerController` (August 2026)
and compared with OpenRazer's kernel driver and daemon (May 2026), which also adds some models.
Where the two differ on a size, OpenRGB's stands if its parts add up to it. A keyboard with no key
map of its own has that of its family's matrix of the same size, or else is a grid. A key that a
map plainly skips, such as one arrow or F12, is put where the rest of its family has it.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import cast

from ...hid import UsbModel
from .forms import Form, build_form
from .protocol import LOGO_LED, WHEEL_LED, Dialect

# Product ID, interface, usage page/usage (- is any), dialect (! needs driver mode), transaction IDs
# to try, the LED ID that stands for the whole device, rows x columns, form, name.
_TABLE = """
0241 2 01/2   E  1f/3f 5 6x22 widow-2019   BlackWidow 2019
0203 2 01/2   S  3f/ff 5 6x22 macros       BlackWidow Chroma
0211 2 01/2   S  3f/ff 5 6x22 inset-logo   BlackWidow Chroma Overwatch
0209 2 01/2   S  3f/ff 5 6x22 tkl-logo     BlackWidow Chroma Tournament Edition
0221 2 01/2   S  3f    5 6x22 macros       BlackWidow Chroma V2
0228 2 01/2   E  1f    5 6x22 widow-elite  BlackWidow Elite
024e 3 0c/1   E  3f/1f 5 6x22 widow-2019   BlackWidow V3
0258 3 0c/1   E  1f    5 5x16 65%          BlackWidow V3 Mini (wired)
0271 3 0c/1   E  9f    5 5x16 65%          BlackWidow V3 Mini (wireless)
025a 2 01/2   E  3f/1f 5 6x22 widow-v3-pro BlackWidow V3 Pro (wired)
025c 3 0c/1   E  3f/9f 5 6x22 widow-v3-pro BlackWidow V3 Pro (wireless)
0a24 2 01/2   E  3f/1f 5 6x18 tkl-inset    BlackWidow V3 TKL
0287 3 -      E  1f    5 8x23 widow-v4     BlackWidow V4
02a5 3 01/0   E  1f    5 6x18 75%          BlackWidow V4 75% (wired)
02d4 3 0c/1   E  1f    5 6x18 tkl-v4       BlackWidow V4 Low Profile TKL (wired)
02d2 2 01/2   E  9f    5 6x18 tkl-v4       BlackWidow V4 Low Profile TKL (wireless)
02b9 3 -      E  1f    5 5x14 grid         BlackWidow V4 Mini (wired)
02ba 3 -      E  9f    5 5x14 grid         BlackWidow V4 Mini (wireless)
028d 3 -      E  1f    5 8x23 widow-v4-pro BlackWidow V4 Pro
02b3 3 0c/1   E  1f    5 6x18 75%          BlackWidow V4 Pro 75% (wired)
02b4 2 01/2   E  1f    5 6x18 75%          BlackWidow V4 Pro 75% (wireless)
02d7 3 0c/1   E  1f    5 6x18 tkl-v4       BlackWidow V4 TKL (wired)
02d5 2 01/2   E  9f    5 6x18 tkl-v4       BlackWidow V4 TKL (wireless)
0293 2 01/2   E  1f    5 6x22 widow-v4-x   BlackWidow V4 X
0216 2 01/2   S  3f/ff 5 6x22 inset-logo   BlackWidow X Chroma
021a 2 01/2   S  3f/ff 5 6x22 tkl-logo     BlackWidow X Chroma Tournament Edition
022a 2 01/2   E  3f    5 6x22 inset-logo   Cynosa Chroma
022c 1 -      E  3f    5 6x22 inset-logo   Cynosa Chroma Pro
023f 2 01/2   E  3f    5 1x1  lamp         Cynosa Lite
025e 2 01/2   E  1f    5 6x22 cynosa-v2    Cynosa V2
0204 2 01/2   R  3f/ff 5 1x12 strip12      DeathStalker Chroma
0295 3 0c/1   E  1f/3f 5 6x22 stalker-v2   DeathStalker V2
0292 3 0c/1   E  9f/3f 0 6x22 full         DeathStalker V2 Pro (wired)
0290 2 01/2   E  9f    0 6x22 full         DeathStalker V2 Pro (wireless)
0298 3 0c/1   E  1f/3f 0 6x17 tkl-short    DeathStalker V2 Pro TKL (wired)
0296 2 01/2   E  9f    0 6x17 tkl-short    DeathStalker V2 Pro TKL (wireless)
0227 2 01/2   E  3f    5 6x22 inset        Huntsman
0226 2 01/2   E  3f    5 9x22 underglow    Huntsman Elite
0257 2 01/2   E  3f    5 5x15 60%          Huntsman Mini
0269 2 -      E  3f    5 5x15 60%          Huntsman Mini (Japan)
0282 3 0c/1   E  1f    5 5x15 60%          Huntsman Mini Analog
0243 2 01/2   E  3f    5 6x18 tkl-inset    Huntsman Tournament Edition
026c 3 0c/1   E  3f/1f 5 6x22 full-media   Huntsman V2
0266 3 0c/1   E  3f/1f 5 9x22 underglow    Huntsman V2 Analog
026b 3 0c/1   E  3f/1f 5 6x17 tkl          Huntsman V2 TKL
02a6 3 0c/1   E  3f/1f 5 6x22 inset-dial   Huntsman V3 Pro
02cf 3 -      E  1f    5 6x22 inset        Huntsman V3 Pro 8KHz
02b0 3 -      E  1f    5 5x15 60%          Huntsman V3 Pro Mini
02a7 3 0c/1   E  3f/1f 5 6x19 tkl-dial     Huntsman V3 Pro TKL White
021e 2 01/2   E  3f    5 6x22 inset        Ornata Chroma
025d 2 01/2   E  1f    5 6x22 inset-media  Ornata Chroma V2
028f 2 01/2   E  1f    5 1x10 strip10      Ornata V3
02a1 2 01/2   E  1f    5 1x10 strip10      Ornata V3 Rev2
02a3 2 01/2   E  1f    5 1x8  strip8       Ornata V3 TKL
0294 2 01/2   E  1f    5 1x1  lamp         Ornata V3 X
02a2 2 01/2   E  1f    5 1x1  lamp         Ornata V3 X Rev2
0244 2 01/2   E  1f    0 1x21 keypad-row   Tartarus Pro
022b 2 01/2   E  1f    0 4x6  keypad       Tartarus V2

020f 2 01/2   S  3f/ff 5 6x16 blade        Blade (2016)
0224 2 01/2   S  3f    5 6x16 blade        Blade (Late 2016)
0268 2 01/2   S  3f    5 6x16 blade        Blade (Late 2020)
0270 2 01/2   S  3f/ff 5 6x16 blade        Blade 14 (2021)
028c 2 01/2   S  1f/ff 0 6x16 blade        Blade 14 (2022)
029d 2 01/2   S  1f/ff 0 6x16 blade        Blade 14 (2023)
02b6 1 -      S  ff    5 6x16 blade        Blade 14 (2024)
02c5 1 -      S  ff    5 6x16 blade        Blade 14 (2025)
0233 2 01/2   S  3f/ff 5 6x16 blade        Blade 15 (2018 Advanced)
023b 2 01/2   S  3f    5 6x16 blade        Blade 15 (2018 Base)
0240 2 01/2   S  3f/ff 5 6x16 blade        Blade 15 (2018 Mercury)
023a 2 01/2   S  3f/ff 5 6x16 blade        Blade 15 (2019 Advanced)
0246 2 01/2   S  3f    5 1x1  lamp         Blade 15 (2019 Base)
0245 2 01/2   S  3f/ff 5 6x16 blade        Blade 15 (2019 Mercury)
024d 2 01/2   S  3f/ff 5 6x16 blade        Blade 15 (2019 Studio)
0253 2 01/2   S  3f/ff 5 6x16 blade        Blade 15 (2020 Advanced)
0255 2 01/2   S  3f    5 1x16 strip16      Blade 15 (2020 Base)
026d 2 01/2   S  3f/ff 5 6x16 blade        Blade 15 (2021 Advanced)
026f 2 01/2   S  3f    5 1x16 strip16      Blade 15 (2021 Base)
027a 2 01/2   S  1f    5 1x16 strip16      Blade 15 (2021 Base, second edition)
028a 2 01/2   S  1f/ff 0 6x16 blade        Blade 15 (2022)
029e 1 -      S  ff    5 6x16 blade        Blade 15 (2023)
024b 1 -      S  ff    5 6x16 blade        Blade 15 (Late 2019 Advanced)
0276 2 01/2   S  3f/ff 5 6x16 blade        Blade 15 (Late 2021 Advanced)
029f 1 -      S  ff    5 6x16 blade        Blade 16 (2023)
02c6 1 -      S  ff    5 6x17 grid         Blade 16 (2025)
028b 1 -      S  ff    5 6x16 blade        Blade 17 (2022)
02a0 1 -      S  ff    5 6x16 blade        Blade 18 (2023)
02b8 1 -      S  ff    5 6x16 blade        Blade 18 (2024)
02c7 1 -      S  ff    5 6x19 grid         Blade 18 (2025)
0210 2 01/2   S  3f/ff 5 6x25 blade-pro    Blade Pro (2016)
022f 2 01/2   S  3f/ff 5 6x25 blade-pro    Blade Pro (2017 FullHD)
0225 2 01/2   S  3f/ff 5 6x25 blade-pro    Blade Pro (2017)
0234 2 01/2   S  3f/ff 5 6x16 blade        Blade Pro (2019)
024c 2 01/2   S  3f/ff 5 6x16 blade        Blade Pro (Late 2019)
0256 2 01/2   S  3f/ff 5 6x16 blade        Blade Pro 17 (2020)
0279 2 01/2   S  3f/ff 5 6x16 blade        Blade Pro 17 (2021)
026e 1 -      S  ff    5 6x16 blade        Blade Pro 17 (Early 2021)
0205 2 01/2   S  3f/ff 5 6x16 stealth      Blade Stealth (2016)
022d 2 01/2   S  3f/ff 5 6x16 blade        Blade Stealth (2017)
0239 2 01/2   S  3f    5 6x16 blade        Blade Stealth (2019)
0252 2 01/2   S  3f    5 1x1  lamp         Blade Stealth (2020)
0220 2 01/2   S  3f/ff 5 6x16 blade        Blade Stealth (Late 2016)
0232 2 01/2   S  3f/ff 5 6x16 blade        Blade Stealth (Late 2017)
024a 2 01/2   S  3f    5 1x1  lamp         Blade Stealth (Late 2019)
0259 2 01/2   S  3f    5 1x16 strip16      Blade Stealth (Late 2020)
026a 2 01/2   S  3f    5 6x16 blade        Book 13 (2020)

006a 0 01/2   E  3f    5 1x1  logo                     Abyssus Elite DVa Edition
006b 0 01/2   E  3f    5 1x1  logo                     Abyssus Essential
0064 0 01/2   E  3f    5 1x2  logo+wheel               Basilisk
0065 0 01/2   E  3f    5 1x1  logo                     Basilisk Essential
0086 0 01/2   E  1f    0 1x14 wheel+logo+left8+right4  Basilisk Ultimate (wired)
0088 0 01/2   E  1f    0 1x14 wheel+logo+left8+right4  Basilisk Ultimate (wireless)
0085 0 01/2   E  3f/1f 5 1x2  wheel+logo               Basilisk V2
0099 3 0c/1   E  1f    0 1x11 logo+wheel+rim9          Basilisk V3
00cb 3 0c/1   E  1f    0 1x11 logo+wheel+rim9          Basilisk V3 35K
00aa 0 01/2   E  1f    0 1x13 wheel+logo+rim11         Basilisk V3 Pro (wired)
00ab 0 01/2   E  1f    0 1x13 wheel+logo+rim11         Basilisk V3 Pro (wireless)
00cc 0 01/2   E  1f    0 1x13 wheel+logo+rim11         Basilisk V3 Pro 35K (wired)
00cd 0 01/2   E  1f    0 1x13 wheel+logo+rim11         Basilisk V3 Pro 35K (wireless)
00d6 0 01/2   E  1f    0 1x12 wheel+rim11              Basilisk V3 Pro 35K Phantom Green (wired)
00d7 0 01/2   E  1f    0 1x12 wheel+rim11              Basilisk V3 Pro 35K Phantom Green (wireless)
00b9 0 01/2   E  1f    0 1x1  wheel                    Basilisk V3 X HyperSpeed
00a3 0 01/2   E  1f    5 1x1  logo                     Cobra
00af 0 01/2   E  1f    0 1x11 logo+wheel+rim9          Cobra Pro (wired)
00b0 0 01/2   E  1f    0 1x11 logo+wheel+rim9          Cobra Pro (wireless)
005c 0 01/2   E  3f    0 1x2  logo+wheel               DeathAdder Elite
0084 0 01/2   E  1f/3f 0 1x2  wheel+logo               DeathAdder V2
00a1 0 -      E  1f    0 1x1  logo                     DeathAdder V2 Lite
008c 0 01/2   E  1f/3f 0 1x1  logo                     DeathAdder V2 Mini
007c 0 01/2   E  3f    5 1x1  logo                     DeathAdder V2 Pro (wired)
007d 0 01/2   E  3f    5 1x1  logo                     DeathAdder V2 Pro (wireless)
004c 0 01/2   R  3f/ff 5 1x21 rim19+logo+wheel         Diamondback Chroma
0059 0 01/2   E  3f    5 1x16 right7+left7+logo+wheel  Lancehead 2017 (wired)
005a 0 01/2   E  3f    5 1x16 right7+left7+logo+wheel  Lancehead 2017 (wireless)
0070 0 01/2   E  3f    5 1x16 right7+left7+logo+wheel  Lancehead 2019 (wired)
006f 0 01/2   E  3f    5 1x16 right7+left7+logo+wheel  Lancehead 2019 (wireless)
0060 0 01/2   E  3f    5 1x16 wheel+logo+right7+left7  Lancehead Tournament Edition
0044 0 01/2   R  3f/80 5 1x15 rim15                    Mamba 2015 (wired)
0045 0 01/2   R  3f/80 5 1x15 rim15                    Mamba 2015 (wireless)
0073 0 01/2   E  3f    5 1x2  wheel+logo               Mamba 2018 (wired)
0072 0 01/2   E  3f    5 1x2  wheel+logo               Mamba 2018 (wireless)
006c 0 01/2   E  1f    0 1x20 wheel+logo+left9+right9  Mamba Elite
0069 0 01/2   E  3f    0 1x2  wheel+logo               Mamba HyperFlux (wired)
0046 0 01/2   R  3f/ff 5 1x16 left7+right7+logo+wheel  Mamba Tournament Edition
0f1d 0 01/2   E  1f    0 1x8  ring8                    Mouse Bungee V3 Chroma
0093 0 01/2   E  1f    0 1x3  logo+wheel+thumb         Naga Classic
0050 0 01/2   S  3f    5 1x3  logo+wheel+thumb         Naga Hex V2
008d 0 01/2   E  1f    0 1x3  logo+wheel+thumb         Naga Left Handed
008f 0 01/2   E  1f    5 1x3  wheel+logo+thumb         Naga Pro (wired)
0090 0 01/2   E  1f    5 1x3  wheel+logo+thumb         Naga Pro (wireless)
00a7 0 01/2   E  1f    0 1x2  logo+thumb               Naga Pro V2 (wired)
00a8 0 01/2   E  1f    0 1x2  logo+thumb               Naga Pro V2 (wireless)
0067 0 01/2   E  3f    5 1x3  wheel+logo+thumb         Naga Trinity
0096 3 -      E  1f    0 1x2  wheel+thumb              Naga X
0078 0 01/2   E  3f    5 1x1  logo                     Viper
0091 0 01/2   E  1f    5 1x1  logo                     Viper 8kHz
008a 0 01/2   E  3f    5 1x1  logo                     Viper Mini
007a 0 01/2   E  3f    5 1x1  logo                     Viper Ultimate (wired)
007b 0 01/2   E  3f    5 1x1  logo                     Viper Ultimate (wireless)

0f08 0 01/2   E  3f    0 1x15 edge15               Base Station Chroma
0f20 0 01/2   E  1f    0 1x8  ring8                Base Station V2 Chroma
0f26 0 0c/1   E! 1f    0 1x10 ring10               Charging Pad Chroma
0f09 2 01/2   E  3f    0 4x16 channels             Chroma HDK
0f07 0 01/2   R! 3f/ff 5 1x15 ring15               Chroma Mug Holder
0f0e 2 01/2   E  3f    5 2x16 channels             Chroma PC Case Lighting Kit
0215 0 ff00/1 S  3f/ff 5 1x9  lamp+strip8          Core
0f1a 2 01/2   E  3f/1f 0 1x16 lamp+strip15         Core X
0c00 0 01/2   R  3f/ff 5 1x15 edge15               Firefly
0068 0 01/2   E! 3f    0 1x14 wheel+logo+edge12    Firefly HyperFlux
0c04 0 01/2   E  3f    0 1x19 edge19               Firefly V2
0c08 0 01/2   E  1f/3f 0 1x17 edge17               Firefly V2 Pro
0c01 0 01/2   E  3f    0 1x1  lamp                 Goliathus
0c06 0 01/2   E  1f/3f 0 1x1  lamp                 Goliathus Chroma 3XL
0c02 0 01/2   E  3f    0 1x1  lamp                 Goliathus Extended
0f19 1 01/3   E  1f    5 1x4  strip4               Kraken Kitty Edition
0f0d 0 01/2   E  1f    0 1x15 strip15              Laptop Stand Chroma
0f2b 0 01/2   E  1f    0 1x15 strip15              Laptop Stand Chroma V2
0f13 2 01/2   E  1f    0 4x16 grid                 Lian Li O11 Dynamic
007e 0 01/2   E  3f    5 1x1  lamp                 Mouse Dock Chroma
00a4 0 01/2   E! ff    0 1x9  ring9                Mouse Dock Pro
0517 0 01/0   E  3f    5 2x24 rring24+lring24      Nommo Chroma
0518 0 01/0   E  3f    5 2x8  lring8+rring8        Nommo Pro
0f12 0 -      E  1f    0 1x12 strip12              Raptor 27
0f1b - 0c/1   E  3f    5 4x16 square               Seiren Emote
0c05 0 01/2   E  3f    0 1x19 edge19               Strider Chroma
0f21 - 0c/1   E  3f/1f 5 1x12 edge12               Thunderbolt 4 Dock Chroma
0f52 - 0c/1   E  3f    5 1x12 edge12               Thunderbolt 5 Dock Chroma
0f03 0 -      E  3f    5 1x17 ring15+lring1+rring1 Tiamat 7.1 V2
0f17 0 -      E  1f    0 1x20 strip20              Tomahawk ATX
"""


@dataclass(frozen=True, kw_only=True)
class RazerModel(UsbModel):
    """A row of the table."""

    dialect: Dialect
    needs_driver_mode: bool
    transactions: bytes
    led: int
    rows: int
    columns: int
    form_name: str

    @cached_property
    def form(self) -> Form:
        return build_form(self.form_name, self.rows, self.columns)

    @property
    def is_laptop(self) -> bool:
        return self.name.startswith(("Razer Blade", "Razer Book"))

    @property
    def effect_leds(self) -> list[int]:
        """Where to start an effect. Many mice run one for each part."""
        parts = self.form_name.split("+") if self.dialect == "E" else []
        own = {"wheel": WHEEL_LED, "logo": LOGO_LED}
        return [self.led, *(own[part] for part in parts if part in own)]

    @property
    def lights(self) -> str:
        leds = self.form.hardware.shape.led_count
        return "1 LED" if leds == 1 else f"{leds} LEDs"


@cache
def razer_models() -> tuple[RazerModel, ...]:
    """Return the table's rows."""
    return tuple(_parse(line) for line in _TABLE.splitlines() if line)


def _parse(line: str) -> RazerModel:
    product, interface, usage, dialect, transactions, led, size, form, name = line.split(maxsplit=8)
    page, _, use = usage.partition("/")
    rows, columns = map(int, size.split("x"))
    return RazerModel(
        f"1532:{product}",
        f"Razer {name}",
        None if interface == "-" else int(interface),
        (int(page, 16), int(use, 16)) if use else None,
        dialect=cast("Dialect", dialect[0]),
        needs_driver_mode=dialect.endswith("!"),
        transactions=bytes.fromhex(transactions.replace("/", "")),
        led=int(led),
        rows=rows,
        columns=columns,
        form_name=form,
    )
