// The plane that the page shows, and the cells in it. A point has the world's three coordinates,
// and a place has the plane's two.

class Plane {
  /// A world with no `slice` is flat, and all of it is in the plane.
  constructor(slice) {
    this.isSlice = Boolean(slice);
    this.axis = slice?.axis ?? "z";
    this.layer = slice?.layer ?? 0;
    this.axes = { x: [1, 2, 0], y: [0, 2, 1], z: [0, 1, 2] }[this.axis];
  }

  place(point) {
    return [point[this.axes[0]], point[this.axes[1]]];
  }

  point([u, v], layer = this.layer) {
    const point = [];
    [u, v, layer].forEach((value, i) => (point[this.axes[i]] = value));
    return point;
  }

  /// How far the point is from the plane, with a sign.
  depth(point) {
    return this.isSlice ? point[this.axes[2]] - this.layer : 0;
  }

  holds(point) {
    return Math.abs(this.depth(point)) <= 0.5;
  }

  /// The ends of the part of a segment that is in the plane's layer, or null.
  clip(from, to) {
    const [near, far] = [this.depth(from), this.depth(to)];
    if (near === far) return this.holds(from) ? [from, to] : null;
    const shares = [-0.5, 0.5].map((side) => (side - near) / (far - near));
    const [first, last] = [Math.max(0, Math.min(...shares)), Math.min(1, Math.max(...shares))];
    return first < last ? [mix(from, to, first), mix(from, to, last)] : null;
  }

  /// The radius of the circle in which the plane cuts a sphere, or 0.
  cut(centre, radius) {
    return Math.sqrt(Math.max(0, radius ** 2 - this.depth(centre) ** 2));
  }
}

/// The value at a place in a picture of the session, which may be null.
function valueAt(picture, [u, v]) {
  if (!picture) return 0;
  const [x, y] = [u - picture.left, v - picture.top];
  return x >= 0 && y >= 0 && x < picture.width && y < picture.height ? picture.cells[y * picture.width + x] : 0;
}

/// `runs` with `changes` made, which are pairs of a cell and a letter's code. The code 0 takes
/// the paint off a cell. No two runs overlap, so painting over and over does not add to them.
function repainted(runs, changes, width) {
  const lines = new Map(changes.map(([[, y, z]]) => [`${y},${z}`, null]));
  for (const key of lines.keys()) lines.set(key, new Uint8Array(width));
  const kept = runs.filter(([x, y, z, length, letter]) => !lines.get(`${y},${z}`)?.fill(letter.charCodeAt(0), x, x + length));
  for (const [[x, y, z], code] of changes) lines.get(`${y},${z}`)[x] = code;
  for (const [key, line] of lines) {
    const [y, z] = key.split(",").map(Number);
    for (let x = 0, end = 0; x < width; x = end) {
      while (line[end] === line[x]) ++end;
      if (line[x]) kept.push([x, y, z, end - x, String.fromCharCode(line[x])]);
    }
  }
  return kept;
}

/// Pale, so that a search can be drawn over it.
const heightColour = (share) => blended("#ffffff", palette.highGround, 0.6 * share);

/// The cells of the plane: those of the map as it was loaded, under the paint.
class Ground {
  constructor(view, plane, paint, tight) {
    const { width, height, cells } = view.picture;
    Object.assign(this, { view, plane, paint, tight, width, height, loaded: cells, cells: cells.slice() });
    this.brushes = new Map(view.brushes.map((brush) => [brush.letter.charCodeAt(0), brush]));
    const [across, down] = plane.axes;
    for (const [x, y, z, length, letter] of paint) {
      for (const cell = [x, y, z]; cell[0] < x + length; ++cell[0]) {
        if (plane.holds(cell)) this.cells[cell[down] * width + cell[across]] = letter.charCodeAt(0);
      }
    }
  }

  contains([u, v]) {
    return u >= 0 && v >= 0 && u < this.width && v < this.height;
  }

  brushAt([u, v]) {
    return this.contains([u, v]) ? this.brushes.get(this.cells[v * this.width + u]) : undefined;
  }

  isOpen(place) {
    return this.brushAt(place)?.blocked === false && !valueAt(this.tight, place);
  }

  /// The open cell within `reach` that is nearest to a real place, or null.
  nearestOpen(place, reach) {
    const [u, v] = place.map(Math.round);
    if (this.isOpen([u, v])) return [u, v];
    let [best, least] = [null, reach];
    for (let y = v - reach; y <= v + reach; ++y) {
      for (let x = u - reach; x <= u + reach; ++x) {
        const away = Math.hypot(x - place[0], y - place[1]);
        if (away < least && this.isOpen([x, y])) [best, least] = [[x, y], away];
      }
    }
    return best;
  }

  /// The changes that a square brush makes on its way between two cells. A wall leaves the cells
  /// of `endpoints` alone, and a terrain leaves walls alone.
  stroke(from, to, size, brush, endpoints) {
    const code = brush.letter.charCodeAt(0);
    const touched = new Set();
    const stamp = ([u, v]) => {
      const [left, top] = [u - (size >> 1), v - (size >> 1)];
      for (let y = Math.max(0, top); y < Math.min(this.height, top + size); ++y) {
        for (let x = Math.max(0, left); x < Math.min(this.width, left + size); ++x) touched.add(y * this.width + x);
      }
    };
    // One axis at a time, so that a thin wall has no gap at its corners.
    const at = [...from];
    const lengths = minus(to, from).map(Math.abs);
    const progress = (axis) => (Math.abs(at[axis] - from[axis]) + 0.5) / lengths[axis];
    for (stamp(at); at[0] !== to[0] || at[1] !== to[1]; stamp(at)) {
      const axis = progress(0) < progress(1) ? 0 : 1;
      at[axis] += Math.sign(to[axis] - at[axis]);
    }
    for (const [u, v] of brush.blocked ? endpoints : []) touched.delete(v * this.width + u);
    const isTerrain = !brush.blocked && brush.letter !== this.view.brushes[0].letter;
    const isChanged = (i) => this.cells[i] !== code && !(isTerrain && this.brushes.get(this.cells[i])?.blocked);
    const cellOf = (i) => this.plane.point([i % this.width, Math.floor(i / this.width)]);
    return [...touched].filter(isChanged).map((i) => [cellOf(i), this.loaded[i] === code ? 0 : code]);
  }

  picture() {
    if (this.drawn) return this.drawn;
    const colours = new Uint32Array(256).fill(pixel(palette.tight));
    for (const [code, { colour }] of this.brushes) colours[code] = pixel(colour);
    this.drawn = new CellPicture(this.width, this.height).paint(this.cells, colours);
    const { heights } = this.view;
    if (!heights) return this.drawn;
    const free = pixel(this.view.brushes[0].colour);
    const tints = Uint32Array.from({ length: 256 }, (_, height) => pixel(heightColour(height / 255)));
    const { pixels } = this.drawn;
    heights.cells.forEach((height, i) => {
      const at = (heights.top + Math.floor(i / heights.width)) * this.width + heights.left + (i % heights.width);
      if (pixels[at] === free) pixels[at] = tints[height];
    });
    return this.drawn.update();
  }
}
