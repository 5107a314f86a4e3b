/** A few strokes that all the art is made of. Shapes are written as SVG path data. */

/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {string | CanvasGradient} Paint */

export const TURN = 2 * Math.PI;

/** @type {Map<string, Path2D>} */
const parsed = new Map();

/** @param {string} data */
function path(data) {
  const shape = parsed.get(data) ?? new Path2D(data);
  parsed.set(data, shape);
  return shape;
}

/** @type {(ctx: Context, data: string, paint: Paint) => void} */
export const fill = (ctx, data, paint) => {
  ctx.fillStyle = paint;
  ctx.fill(path(data));
};

/** @type {(ctx: Context, data: string, paint: Paint, width: number) => void} */
export const stroke = (ctx, data, paint, width) => {
  ctx.strokeStyle = paint;
  ctx.lineWidth = width;
  ctx.lineCap = "round";
  ctx.lineJoin = "round";
  ctx.stroke(path(data));
};

/**
 * A row of round beads along a path. Dashes of no length are one stroke, however many beads.
 * @type {(ctx: Context, data: string, paint: Paint, size: number, spacing: number) => void}
 */
export const beads = (ctx, data, paint, size, spacing) => {
  ctx.setLineDash([0, spacing]);
  stroke(ctx, data, paint, size);
  ctx.setLineDash([]);
};

/**
 * Path data for an ellipse, or for a circle when given one radius.
 * @type {(x: number, y: number, rx: number, ry?: number) => string}
 */
export const oval = (x, y, rx, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0Z`;

/**
 * Path data for a star centred on 0,0, with one point straight up.
 * @type {(points: number, outer: number, inner: number) => string}
 */
export const star = (points, outer, inner) => {
  const corners = Array.from({ length: 2 * points }, (_, corner) => {
    const angle = (TURN * corner) / (2 * points);
    const radius = corner % 2 ? inner : outer;
    return `${(radius * Math.sin(angle)).toFixed(2)} ${(-radius * Math.cos(angle)).toFixed(2)}`;
  });
  return `M${corners.join("L")}Z`;
};

/**
 * Draw only inside a shape.
 * @type {(ctx: Context, data: string, draw: () => void) => void}
 */
export const within = (ctx, data, draw) => {
  ctx.save();
  ctx.clip(path(data));
  draw();
  ctx.restore();
};

/**
 * Draw with the origin moved to x, y, then turned by `angle` (radians) and scaled.
 * @param {Context} ctx
 * @param {{x?: number, y?: number, angle?: number, scale?: number}} place
 * @param {() => void} draw
 */
export function placed(ctx, { x = 0, y = 0, angle = 0, scale = 1 }, draw) {
  ctx.save();
  ctx.translate(x, y);
  ctx.rotate(angle);
  ctx.scale(scale, scale);
  draw();
  ctx.restore();
}

/**
 * Draw something and its reflection in the line x = 0.
 * @type {(ctx: Context, draw: () => void) => void}
 */
export const mirrored = (ctx, draw) => {
  for (const side of [1, -1]) {
    ctx.save();
    ctx.scale(side, 1);
    draw();
    ctx.restore();
  }
};

/**
 * Draw something `count` times, evenly turned about the origin.
 * @type {(ctx: Context, count: number, draw: (index: number) => void) => void}
 */
export const around = (ctx, count, draw) => {
  for (let index = 0; index < count; index++) {
    placed(ctx, { angle: (TURN * index) / count }, () => draw(index));
  }
};

/**
 * Spread colours evenly along a gradient.
 * @type {(gradient: CanvasGradient, colours: string[]) => CanvasGradient}
 */
export const blend = (gradient, colours) => {
  for (const [index, colour] of colours.entries()) {
    gradient.addColorStop(index / (colours.length - 1), colour);
  }
  return gradient;
};
