import {
  CANVAS,
  clamp,
  type Frame,
  minus,
  onCanvas,
  over,
  plus,
  times,
  type Xy,
  xy,
} from "./geometry";

const [FARTHEST, NEAREST] = [0.5, 24];

/** Which part of the canvas the stage shows. At a zoom of 1 all of it fits. */
export class Camera {
  viewport = CANVAS;
  zoom = 1;
  centre = times(CANVAS, xy(0.5));

  constructor(private readonly changed: () => void) {}

  /** Pixels for each unit of the canvas. */
  get scale(): number {
    const margin = this.viewport.x < 600 ? 24 : 72;
    const { x, y } = over(minus(this.viewport, xy(margin)), CANVAS);
    return Math.max(Math.min(x, y), 0.1) * this.zoom;
  }

  /** Changes whenever the picture moves. */
  get stamp(): string {
    return `${this.scale} ${Object.values(this.toScreen(xy(0)))}`;
  }

  readonly toScreen = (at: Xy): Xy =>
    plus(times(minus(at, this.centre), xy(this.scale)), times(this.viewport, xy(0.5)));

  toCanvas(pixel: Xy): Xy {
    return plus(over(minus(pixel, times(this.viewport, xy(0.5))), xy(this.scale)), this.centre);
  }

  resize(viewport: Xy): void {
    this.viewport = viewport;
    this.changed();
  }

  /** Moves the picture by some pixels. */
  pan(by: Xy): void {
    this.look(minus(this.centre, over(by, xy(this.scale))), this.zoom);
  }

  /** Zooms so that what is under a pixel stays there. */
  zoomBy(factor: number, pixel = times(this.viewport, xy(0.5))): void {
    const held = this.toCanvas(pixel);
    this.zoom = clamp(this.zoom * factor, FARTHEST, NEAREST);
    this.pan(minus(pixel, this.toScreen(held)));
  }

  /** Shows a box, or the whole canvas. */
  fit(box?: Frame): void {
    if (box) {
      const { x, y } = over(CANVAS, plus(box.size, xy(40)));
      this.look(box.centre, Math.min(x, y));
    } else this.look(times(CANVAS, xy(0.5)), 1);
  }

  /** Pans if a point is out of sight. */
  reveal(at: Xy): void {
    const { x, y } = over(this.toScreen(at), this.viewport);
    if (Math.min(x, y) < 0 || Math.max(x, y) > 1) this.look(at, this.zoom);
  }

  private look(centre: Xy, zoom: number): void {
    this.centre = onCanvas(centre);
    this.zoom = clamp(zoom, FARTHEST, NEAREST);
    this.changed();
  }
}
