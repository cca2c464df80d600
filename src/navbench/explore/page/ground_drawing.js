// Draws what both sides have in common: the map, and the overlays. Each is kept until it changes.

const cellPictures = new WeakMap();

/// Draws a picture of the session. `colours()` gives a pixel for each of its values.
function drawPicture(pen, camera, picture, colours) {
  if (!picture?.cells.length) return;
  if (!cellPictures.has(picture)) cellPictures.set(picture, new CellPicture(picture.width, picture.height).paint(picture.cells, colours()));
  pen.save();
  pen.translate(picture.left * camera.unit, picture.top * camera.unit);
  camera.drawCells(pen, cellPictures.get(picture));
  pen.restore();
}

/// Where point `i` of a flat array is on the canvas.
function spotsOf({ camera, plane }, points) {
  const [across, down] = plane.axes;
  return (i) => camera.project([points[3 * i + across], points[3 * i + down]]);
}

/// Calls `draw(i)` with the pen's path set to polygon i.
function eachPolygon(pen, scene, { points, ends }, draw) {
  const spot = spotsOf(scene, points);
  ends.forEach((end, i) => {
    pen.beginPath();
    for (let at = ends[i - 1] ?? 0; at < end; ++at) pen.lineTo(...spot(at));
    pen.closePath();
    draw(i);
  });
}

function drawGround(pen, scene) {
  const { camera, ground, view } = scene;
  pen.fillStyle = view.faces ? palette.wall : "#ffffff";
  pen.fillRect(...camera.frame());
  if (ground) {
    camera.drawCells(pen, ground.picture());
    drawPicture(pen, camera, ground.tight, () => [0, pixel(palette.tight)]);
  }
  if (view.faces) {
    Object.assign(pen, { fillStyle: "#ffffff", strokeStyle: palette.arc, lineWidth: 0.6 });
    eachPolygon(pen, scene, view.faces, () => (pen.fill(), pen.stroke()));
  }
  if (view.lines) {
    const spot = spotsOf(scene, view.lines);
    // Between cells they are ledges, and otherwise the arcs of a graph.
    const [colour, width] = ground ? [palette.wall, 1.5] : [palette.arc, 1];
    for (let i = 0; 3 * i < view.lines.length; i += 2) strokeLine(pen, [spot(i), spot(i + 1)], colour, width);
  }
  pen.strokeStyle = "#80889480";
  pen.lineWidth = 1;
  pen.strokeRect(...camera.frame());
}

/// A pale outline would wash out thin walls, and look like the grid or the faces under it.
const outlineColour = (colour) => faded(blended(colour, palette.interval, 0.8), 0.5);

function drawOverlay(pen, scene, { name, picture, polygons, points, fills, colour, colours }) {
  const { camera } = scene;
  if (name === "jump_points" && picture && camera.unit >= 4) return crossCells(pen, camera, picture, colours[0]);
  drawPicture(pen, camera, picture, () => [0, ...colours.map((each) => pixel(each))]);
  if (name === "towers" && picture && camera.unit < 6) ringCells(pen, camera, picture, colours[0]);
  if (polygons) {
    pen.lineWidth = fills ? 0.6 : 1;
    eachPolygon(pen, scene, polygons, (i) => {
      pen.fillStyle = pen.strokeStyle = fills ? (colours[fills[i] - 1] ?? "transparent") : outlineColour(colour);
      if (fills) pen.fill();
      pen.stroke();
    });
  }
  if (points) {
    const spot = spotsOf(scene, points);
    const radius = scene.hasCells ? clamp(camera.unit * 0.25, 1, 5) : 2.5;
    for (let i = 0; 3 * i < points.length; ++i) {
      pen.fillStyle = fills ? (colours[fills[i] - 1] ?? "transparent") : colour;
      drawDot(pen, spot(i), radius);
    }
  }
}

/// A few small cells would be hard to find without this.
function ringCells(pen, camera, { left, top, width, cells }, colour) {
  const marked = [];
  for (let i = 0; i < cells.length && marked.length <= 100; ++i) if (cells[i]) marked.push(i);
  Object.assign(pen, { strokeStyle: colour, lineWidth: 2 });
  for (const i of marked.length <= 100 ? marked : []) {
    circle(pen, camera.project([left + (i % width), top + Math.floor(i / width)]), 7);
    pen.stroke();
  }
}

/// A cross is unlike the dots of nodes and endpoints, and leaves one that is under it in sight.
function crossCells(pen, camera, { left, top, width, cells }, colour) {
  const arm = clamp(0.5 * camera.unit, 3, 9);
  Object.assign(pen, { strokeStyle: colour, lineWidth: 1.5 });
  for (let i = cells.indexOf(1); i >= 0; i = cells.indexOf(1, i + 1)) {
    const [x, y] = camera.project([left + (i % width), top + Math.floor(i / width)]);
    if (x < -arm || y < -arm || x > camera.room[0] + arm || y > camera.room[1] + arm) continue;
    pen.beginPath();
    for (const rise of [arm, -arm]) {
      pen.moveTo(x - arm, y - rise);
      pen.lineTo(x + arm, y + rise);
    }
    pen.stroke();
  }
}

/// Squares are far quicker to draw, and a small one looks the same.
function drawDot(pen, [x, y], radius) {
  if (radius < 2) return pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  circle(pen, [x, y], radius);
  pen.fill();
}

/// A canvas that is drawn again only when the camera or one of its inputs is another.
class KeptLayer {
  canvas = document.createElement("canvas");
  inputs = [];

  show(pen, camera, inputs, draw) {
    const [width, height] = camera.room;
    const all = [width, height, camera.unit, ...camera.origin, window.devicePixelRatio, ...inputs];
    if (all.length !== this.inputs.length || all.some((input, i) => input !== this.inputs[i])) draw(freshPen(this.canvas, width, height));
    this.inputs = all;
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.canvas, 0, 0, width, height);
  }
}

/// Islands are under a search, and the other overlays are over it.
class Backdrop {
  under = new KeptLayer();
  over = new KeptLayer();

  constructor(scene) {
    this.scene = scene;
  }

  /// Pairs of a reply and whether it is outdated.
  overlays(areUnder) {
    const { scene } = this;
    const names = [...scene.overlays].filter((name) => (name === "islands") === areUnder).map((name) => `overlay ${name}`);
    return names.map((name) => [scene.inPlane(name), !scene.answers.isCurrent(name)]).filter(([reply]) => reply);
  }

  drawOverlays(pen, overlays, strength) {
    for (const [reply, isOutdated] of overlays) {
      pen.globalAlpha = strength * (isOutdated ? 0.6 : 1);
      drawOverlay(pen, this.scene, reply);
    }
  }

  drawUnder(pen) {
    const { scene } = this;
    const overlays = this.overlays(true);
    this.under.show(pen, scene.camera, [scene.view, scene.ground, ...overlays.flat()], (own) => {
      drawGround(own, scene);
      this.drawOverlays(own, overlays, 0.6);
    });
  }

  drawOver(pen) {
    const { camera, hasCells } = this.scene;
    const overlays = this.overlays(false);
    if (hasCells) camera.drawGrid(pen, "#4a556826");
    if (overlays.length > 0) this.over.show(pen, camera, overlays.flat(), (own) => this.drawOverlays(own, overlays, 1));
  }
}
