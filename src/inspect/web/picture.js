// Draws a picture that lua/tino/inspect/pack.lua packed.

const [RECT, CIRCLE, SECTOR, LINE, TEXT, GRID] = [1, 2, 3, 4, 5, 6];
const STEPS_A_RADIAN = 1024;
const INK = "#d7dce5";
const WALL = "#3b4456";
const CHOSEN = "#ffffff";
const FAULTED = "#ff5d5d";
const HALO = "#0009";
const COSTLY_ALPHA = 0.35;
// In CSS pixels.
const [USUAL_STROKE, USUAL_TEXT, LEAST_RING, RING_GAP] = [1.5, 13, 18, 5];

/**
 * Where the view lies on the canvas, in its pixels. `zoom` is pixels to a world unit, and `dot` to a CSS pixel.
 * @typedef {{ left: number, top: number, zoom: number, dot: number }} Fit
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Picture["view"]} view
 * @returns {Fit}
 */
export function fitOf(canvas, view) {
  const zoom = Math.min(canvas.width / view.w, canvas.height / view.h);
  const left = (canvas.width - view.w * zoom) / 2;
  const top = (canvas.height - view.h * zoom) / 2;
  return { left, top, zoom, dot: devicePixelRatio };
}

class Painter {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Picture} picture
   * @param {Fit} fit
   */
  constructor(context, picture, fit) {
    this.context = context;
    this.picture = picture;
    this.fit = fit;
    this.numbers = picture.numbers ? picture.numbers.split(",").map(Number) : [];
    this.position = 0;
    this.texts = picture.texts.values();
    this.grids = picture.grids.values();
    this.style = picture.styles[0];
  }

  next() {
    return this.numbers[this.position++];
  }

  length() {
    return (this.next() * this.fit.zoom) / this.picture.scale;
  }

  /** @returns {[number, number]} */
  point() {
    return [this.fit.left + this.length(), this.fit.top + this.length()];
  }

  /**
   * @param {number} x in world units
   * @param {number} y
   * @returns {[number, number]}
   */
  place(x, y) {
    const { left, top, zoom } = this.fit;
    return [left + (x - this.picture.view.x) * zoom, top + (y - this.picture.view.y) * zoom];
  }

  /** @param {Picture["styles"][0]} style */
  use(style) {
    const { context, fit } = this;
    this.style = style;
    context.fillStyle = style.fill || INK;
    context.strokeStyle = style.stroke ?? INK;
    context.lineWidth = style.width ? style.width * fit.zoom : USUAL_STROKE * fit.dot;
  }

  /** A shape with neither colour is filled. */
  finish() {
    if (this.style.fill || !this.style.stroke) this.context.fill();
    if (this.style.stroke) this.context.stroke();
  }

  /**
   * On whole pixels, so that no seam shows between two that touch.
   * @param {number[]} corners
   */
  box(...corners) {
    const [left, top, right, bottom] = corners.map(Math.round);
    const least = (/** @type {number} */ side) => (corners[side + 2] > corners[side] ? 1 : 0);
    this.context.rect(left, top, Math.max(right - left, least(0)), Math.max(bottom - top, least(1)));
  }

  sector() {
    const centre = this.point();
    this.context.moveTo(...centre);
    this.context.arc(...centre, this.length(), this.next() / STEPS_A_RADIAN, this.next() / STEPS_A_RADIAN);
    this.context.closePath();
  }

  line() {
    for (let count = this.next(); count > 0; count--) this.context.lineTo(...this.point());
    if (this.style.fill) this.context.fill();
    if (this.style.stroke || !this.style.fill) this.context.stroke();
  }

  text() {
    const { context, style, fit } = this;
    const words = this.texts.next().value ?? "";
    const at = this.point();
    context.font = `${style.size ? style.size * fit.zoom : USUAL_TEXT * fit.dot}px Helvetica, Arial, sans-serif`;
    context.textAlign = style.align ?? "left";
    if (style.stroke) context.strokeText(words, ...at);
    context.fillText(words, ...at);
  }

  /**
   * @param {number[]} runs x, y and length of each
   * @param {number} stride
   */
  cells(runs, stride) {
    this.context.beginPath();
    for (let i = 0; i < runs.length; i += stride) {
      const [x, y] = [runs[i] - 0.5, runs[i + 1] - 0.5];
      this.box(...this.place(x, y), ...this.place(x + runs[i + 2], y + 1));
    }
  }

  grid() {
    const { context, style } = this;
    const grid = this.grids.next().value;
    context.save();
    context.fillStyle = style.fill || WALL;
    this.cells(grid?.blocked ?? [], 3);
    // The fill hides the strokes between two rows of a wall, and the inner half of the rest.
    context.lineWidth *= style.fill ? 2 : 1;
    if (style.stroke) context.stroke();
    if (style.fill || !style.stroke) context.fill();
    context.globalAlpha = COSTLY_ALPHA;
    this.cells(grid?.costly ?? [], 4);
    context.fill();
    context.restore();
  }

  shape() {
    const kind = this.next();
    const style = this.picture.styles[this.next()];
    if (style !== this.style) this.use(style);
    this.context.beginPath();
    if (kind === LINE) return this.line();
    if (kind === TEXT) return this.text();
    if (kind === GRID) return this.grid();
    if (kind === RECT) this.box(...this.point(), ...this.point());
    if (kind === CIRCLE) this.context.arc(...this.point(), this.length(), 0, 2 * Math.PI);
    if (kind === SECTOR) this.sector();
    this.finish();
  }

  /**
   * @param {Spot} spot
   * @param {string} ink
   * @param {number} margin CSS pixels beyond the usual ring
   */
  ring({ x, y, r }, ink, margin) {
    const { context, fit } = this;
    const radius = Math.max(r * fit.zoom + RING_GAP * fit.dot, LEAST_RING * fit.dot) + margin * fit.dot;
    context.beginPath();
    context.arc(...this.place(x, y), radius, 0, 2 * Math.PI);
    for (const [colour, width] of Object.entries({ [HALO]: 3 * USUAL_STROKE, [ink]: USUAL_STROKE })) {
      context.strokeStyle = colour;
      context.lineWidth = width * fit.dot;
      context.stroke();
    }
  }

  paint() {
    const { context, picture } = this;
    const { x, y, w, h } = picture.view;
    this.box(...this.place(x, y), ...this.place(x + w, y + h));
    context.save();
    context.clip();
    context.lineJoin = context.lineCap = "round";
    context.textBaseline = "middle";
    if (this.style) this.use(this.style);
    while (this.position < this.numbers.length) this.shape();
    context.restore();
    for (const spot of picture.faults) this.ring(spot, FAULTED, RING_GAP);
    if (picture.spot) this.ring(picture.spot, CHOSEN, 0);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Picture} picture
 */
export function paint(canvas, picture) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.reset();
  new Painter(context, picture, fitOf(canvas, picture.view)).paint();
}
