export interface FormulaControl {
  id: string;
  default?: number | null;
  min?: number;
  max?: number;
  step?: number | null;
  color?: string | null;
  description?: string | null;
}

/** The arguments of `create_effect`. */
export interface Formula {
  name: string;
  description: string;
  values: string[];
  color: string;
  palette: string;
  controls: FormulaControl[];
}

/** Returns the numbers of the lines that hold a value, and not just a comment. */
export function valueLines({ values }: Formula): number[] {
  return values.flatMap((line, index) => (/^\s*(#|$)/.test(line) ? [] : index));
}

/** Returns the arguments of `preview_formula`. A lone comment goes behind the next expression. */
export function partsOf(formula: Formula) {
  const lines = [...formula.values, formula.color];
  const expressions = [...valueLines(formula), formula.values.length].map((line, index, all) => {
    const comments = lines.slice((all[index - 1] ?? -1) + 1, line).map((each) => each.trim());
    return [lines[line], ...comments.filter(Boolean)].join("  ");
  });
  const controls = formula.controls.map((each) =>
    Object.fromEntries(Object.entries(each).filter(([, entry]) => entry !== null)),
  );
  return {
    values: expressions.slice(0, -1),
    color: expressions.at(-1),
    palette: formula.palette,
    controls,
  };
}

export const STARTERS: Formula[] = [
  {
    name: "Drifting Clouds",
    description: "Lit clouds drift through a dark sky.",
    values: [
      "zoom = 5 - 4 * scale",
      "large = noise(u * zoom, v * zoom, t * 0.2)",
      "small = noise(u * zoom * 2.5 + t * 0.3, v * zoom * 2.5)",
      "cloud = 0.75 * large + 0.25 * small",
    ],
    color: "palette(cloud, 0.3 + 0.7 * smoothstep(0.2, 0.6, cloud))",
    palette: "Galaxy",
    controls: [{ id: "scale", default: 0.5, min: 0, max: 1 }],
  },
  {
    name: "Rolling Waves",
    description: "Bands of colour roll across the room.",
    values: ["crest = wave(x * waves - t * 0.4 + 0.2 * sin(y * 4))"],
    color: "cycle(x * 0.5 - t * 0.05, 0.15 + 0.85 * crest ** 2)",
    palette: "Sunset",
    controls: [{ id: "waves", default: 3, min: 1, max: 10 }],
  },
  {
    name: "Bass Rings",
    description: "Rings spread from the middle and swell with the bass.",
    values: ["ring = wave(radius * 4 - t * 0.5)", "glow = 0.25 + 0.75 * bass"],
    color: "cycle(radius - t * 0.1, ring * glow)",
    palette: "Neon",
    controls: [],
  },
];
