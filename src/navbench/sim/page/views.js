// The two cameras: from above for a grid, and in orbit for voxels. Each draws the map, the blocks
// and the cones in its own way. `project` gives x and y on the canvas, and nearness to the eye.

function glow(pen, [x, y], radius, colour, alpha) {
  const gradient = pen.createRadialGradient(x, y, 0, x, y, Math.max(radius, 1));
  gradient.addColorStop(0, faded(colour, alpha));
  gradient.addColorStop(1, faded(colour, alpha / 6));
  return gradient;
}

class FlatView extends FlatCamera {
  hint = "Drag to pan, scroll to zoom, double-click to reset";
  quietAlpha = 0.55;

  constructor(film) {
    super(film.map.size);
    this.film = film;
    this.walls = new CellPicture(...film.sides).paint(film.cells, [0, pixel("#3b4860")]);
  }

  /// The hint has the last line.
  fit(width, height, margin) {
    super.fit(width, height, margin);
    this.origin[1] -= 6;
  }

  isHidden() {
    return false;
  }

  drawMap(pen) {
    const { scale } = this.film.map;
    const side = this.unit * scale;
    pen.fillStyle = "#151d2b";
    pen.fillRect(...this.frame());
    this.drawGrid(pen, "#1a2333", scale);
    Object.assign(pen, { shadowColor: "#000a", shadowBlur: side * 0.8, shadowOffsetY: side * 0.2 });
    this.drawCells(pen, this.walls, scale);
    pen.shadowColor = "transparent";
    pen.strokeStyle = "#3b4860";
    pen.strokeRect(...this.frame());
  }

  drawBlock(pen, { low, high, age }) {
    const [left, top, width, height] = this.box(low, high);
    pen.fillStyle = "#1f7f94";
    pen.fillRect(left + 0.5, top + 0.5, width - 1, height - 1);
    pen.fillStyle = "#7fe3f2";
    pen.fillRect(left + width * 0.34, top + height * 0.34, width * 0.32, height * 0.32);
    if (age >= 0.6) return;
    const spread = age * 3 * this.unit;
    pen.strokeStyle = faded("#7fe3f2", 1 - age / 0.6);
    pen.lineWidth = 2;
    pen.strokeRect(left - spread, top - spread, width + 2 * spread, height + 2 * spread);
  }

  traceRange(pen, spot, range) {
    circle(pen, spot, range * this.unit);
  }

  drawCone(pen, { at, facing }, range, angle, colour) {
    const first = Math.atan2(facing[1], facing[0]) - angle / 2;
    const rays = Math.ceil(angle * 24) + 1;
    const outline = [this.project(at)];
    for (let i = 0; i <= rays; ++i) {
      const ray = [Math.cos(first + (angle * i) / rays), Math.sin(first + (angle * i) / rays), 0];
      outline.push(this.project(plus(at, ray, this.film.reach(at, ray, range, range / 80))));
    }
    pen.save();
    pen.beginPath();
    pen.rect(...this.frame());
    pen.clip();
    fillShape(pen, outline, glow(pen, outline[0], range * this.unit, colour, 0.26));
    pen.restore();
  }
}

class SpaceView {
  hint = "Drag to turn, scroll to zoom, double-click to reset. Agents behind something are dimmed";
  quietAlpha = 0.3;
  zoom = 1;
  yaw = 0.3;
  pitch = 0.4;

  constructor(film) {
    this.film = film;
    this.centre = film.map.size.map((side) => (side - 1) / 2);
    this.radius = Math.hypot(...film.map.size) / 2;
    this.faces = this.openFaces();
  }

  openFaces() {
    const { film } = this;
    const { scale } = film.map;
    const faces = [];
    film.cells.forEach((solid, i) => {
      if (!solid) return;
      const cell = [i % film.sides[0], Math.floor(i / film.sides[0]) % film.sides[1], Math.floor(i / film.sides[0] / film.sides[1])];
      const middle = cell.map((value) => (value + 0.5) * scale - 0.5);
      for (const axis of [0, 1, 2]) {
        for (const sign of [-1, 1]) {
          if (!film.isSolid(...cell.with(axis, cell[axis] + sign))) faces.push({ middle, axis, sign });
        }
      }
    });
    return faces;
  }

  fit(width, height) {
    const [sin, cos, rise, level] = [Math.sin(this.yaw), Math.cos(this.yaw), Math.sin(this.pitch), Math.cos(this.pitch)];
    this.right = [cos, -sin, 0];
    this.down = [sin * rise, cos * rise, -level];
    this.eye = [sin * level, cos * level, rise];
    const span = (axis) => dot(axis.map(Math.abs), this.film.map.size);
    this.unit = this.zoom * Math.max(0.01, Math.min((width - 32) / span(this.right), (height - 24) / span(this.down)));
    this.origin = [width / 2, height / 2 - 4];
  }

  drag(dx, dy) {
    this.yaw -= dx / 150;
    this.pitch = Math.max(0, Math.min(Math.PI / 2, this.pitch + dy / 150));
  }

  project(point) {
    const offset = minus(point, this.centre);
    return [this.origin[0] + dot(offset, this.right) * this.unit, this.origin[1] + dot(offset, this.down) * this.unit, dot(offset, this.eye)];
  }

  isHidden(at) {
    const far = 2 * this.radius;
    return this.film.reach(at, this.eye, far, this.film.map.scale / 2) < far;
  }

  /// One face of the box that reaches `half` from `middle`.
  face(middle, half, axis, sign) {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    return [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([a, b]) => {
      const corner = [...middle];
      corner[axis] += sign * half[axis];
      corner[u] += a * half[u];
      corner[v] += b * half[v];
      return this.project(corner);
    });
  }

  drawMap(pen) {
    const half = this.film.map.size.map((side) => side / 2);
    pen.strokeStyle = "#222c3e";
    for (const axis of [0, 1, 2]) {
      fillShape(pen, this.face(this.centre, half, axis, this.eye[axis] > 0 ? -1 : 1), ["#0e141f", "#101622", "#131a27"][axis]);
      pen.closePath();
      pen.stroke();
    }
    const voxel = Array(3).fill(this.film.map.scale / 2);
    const shown = this.faces.filter(({ axis, sign }) => this.eye[axis] * sign > 0);
    for (const face of shown) face.near = dot(minus(face.middle, this.centre), this.eye);
    pen.lineWidth = 0.6;
    for (const { middle, axis, sign, near } of shown.sort((a, b) => a.near - b.near)) {
      // Far rock fades into the background.
      const light = 10 + [9, 17, 28][axis] * (1 + (0.7 * near) / this.radius);
      fillShape(pen, this.face(middle, voxel, axis, sign), (pen.strokeStyle = `hsl(220 20% ${light.toFixed(0)}%)`));
      pen.closePath();
      pen.stroke();
    }
  }

  drawBlock(pen, { low, high }) {
    const middle = mix(low, high, 0.5);
    const half = minus(high, low).map((side) => (side + 1) / 2);
    pen.globalAlpha = this.isHidden(middle) ? 0.35 : 0.85;
    pen.strokeStyle = "#ffc08a";
    pen.lineWidth = 1;
    for (const axis of [0, 1, 2]) {
      fillShape(pen, this.face(middle, half, axis, this.eye[axis] > 0 ? 1 : -1), ["#7d3f1c", "#a65526", "#d9773a"][axis]);
      pen.closePath();
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }

  /// A ball: its outline, and the near half of its equator.
  traceRange(pen, [x, y], range) {
    const radius = range * this.unit;
    circle(pen, [x, y], radius);
    pen.ellipse(x, y, radius, radius * Math.sin(this.pitch), 0, 0, Math.PI);
  }

  /// The outline of the cone as the eye sees it. Rock does not cut it short.
  drawCone(pen, { at, facing }, range, angle, colour) {
    const apex = this.project(at);
    const [x, y] = [dot(facing, this.right), dot(facing, this.down)];
    const [level, towards, tilt] = [Math.hypot(x, y), Math.atan2(y, x), Math.acos(Math.min(1, Math.hypot(x, y)))];
    const outline = [];
    for (let i = 0; i < 72; ++i) {
      // Of the cone's rays that appear in this direction, the longest is the least steep.
      const turn = (i * Math.PI) / 36;
      const [along, out] = [level * Math.cos(turn), Math.sin(tilt)];
      const spread = Math.acos(Math.max(-1, Math.cos(angle / 2) / Math.hypot(along, out)));
      const slope = Math.max(0, Math.atan2(out, along) - spread);
      const length = Math.max(0, Math.cos(slope) || 0) * range * this.unit;
      outline.push([apex[0] + length * Math.cos(towards + turn), apex[1] + length * Math.sin(towards + turn)]);
    }
    fillShape(pen, outline, glow(pen, apex, range * this.unit, colour, 0.1));
  }
}
