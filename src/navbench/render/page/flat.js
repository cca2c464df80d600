// A map seen from above: its camera, and pictures of its cells.

/// A colour as one number of a `CellPicture`.
function pixel(colour, alpha = 1) {
  return new Uint32Array(Uint8Array.of(...channels(colour), Math.round(255 * alpha)).buffer)[0];
}

/// One pixel a cell, row by row. Write to `pixels`, and then call `update`.
class CellPicture {
  constructor(across, down) {
    this.canvas = Object.assign(document.createElement("canvas"), { width: across, height: down });
    this.image = new ImageData(across, down);
    this.pixels = new Uint32Array(this.image.data.buffer);
  }

  update() {
    this.canvas.getContext("2d").putImageData(this.image, 0, 0);
    return this;
  }

  /// `colours` has a pixel for each value in `cells`.
  paint(cells, colours) {
    const { pixels } = this;
    for (let i = 0; i < pixels.length; ++i) pixels[i] = colours[cells[i]];
    return this.update();
  }
}

/// Shows the rectangle of `size` whose top left is `corner`. By default that is a grid, whose cell
/// centres are whole numbers. `unit` is the length of 1 on the canvas.
class FlatCamera {
  zoom = 1;
  pan = [0, 0];

  constructor(size, corner = [-0.5, -0.5]) {
    this.size = size.slice(0, 2);
    this.corner = corner;
  }

  fit(width, height, margin = 16) {
    const [across, down] = this.size;
    this.room = [width, height, margin];
    this.unit = this.zoom * Math.min(Math.max(1, width - 2 * margin) / across, Math.max(1, height - 2 * margin) / down);
    this.origin = plus([width / 2, height / 2], minus(this.pan, plus(this.corner, this.size, 0.5)), this.unit);
  }

  drag(dx, dy) {
    this.pan = plus(this.pan, [dx, dy], 1 / this.unit);
    this.fit(...this.room);
  }

  /// What is at `spot` on the canvas stays there.
  zoomAt(spot, zoom) {
    const point = this.unproject(spot);
    this.zoom = zoom;
    this.fit(...this.room);
    this.drag(...minus(spot, this.project(point)));
  }

  /// x and y on the canvas, and the nearness to the eye.
  project([x, y]) {
    return [this.origin[0] + x * this.unit, this.origin[1] + y * this.unit, 0];
  }

  unproject([x, y]) {
    return [(x - this.origin[0]) / this.unit, (y - this.origin[1]) / this.unit];
  }

  /// The map's left, top, width and height on the canvas.
  frame() {
    return [...this.project(this.corner).slice(0, 2), ...this.size.map((side) => side * this.unit)];
  }

  /// The same for the cells from `low` to `high`.
  box(low, high = low) {
    const [left, top] = this.project([low[0] - 0.5, low[1] - 0.5]);
    return [left, top, (high[0] - low[0] + 1) * this.unit, (high[1] - low[1] + 1) * this.unit];
  }

  /// A pixel of the picture covers `scale` cells each way. Cells of a pixel or two are blended at
  /// their edges, or else some walls would be twice as thick as others.
  drawCells(pen, { canvas }, scale = 1) {
    const side = this.unit * scale;
    pen.imageSmoothingEnabled = side * window.devicePixelRatio < 2;
    pen.drawImage(canvas, ...this.frame().slice(0, 2), canvas.width * side, canvas.height * side);
  }

  /// The lines between cells, once they are far enough apart.
  drawGrid(pen, style, scale = 1) {
    const side = this.unit * scale;
    if (side < 7) return;
    const [left, top, width, height] = this.frame();
    const lines = (first, length, room, draw) => {
      for (let at = first < 0 ? first % side : first; at < Math.min(first + length, room); at += side) draw(Math.round(at));
    };
    pen.fillStyle = style;
    lines(left, width, this.room[0], (x) => pen.fillRect(x, top, 1, height));
    lines(top, height, this.room[1], (y) => pen.fillRect(left, y, width, 1));
  }
}
