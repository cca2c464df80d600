// Draws one side: its search and path, and the endpoints, obstacles and cursor over them.

const endpointLooks = { start: ["S", palette.series[2]], goal: ["G", palette.series[1]] };
const endpointRadius = 10;
const inkColour = "#1b2230";

class SideDrawing {
  constructor(pen, scene, side) {
    Object.assign(this, { pen, scene, camera: scene.camera, plane: scene.plane });
    this.search = scene.searches[side];
    this.steps = scene.steps(side);
    this.isAtEnd = scene.step === null || (this.steps ? this.steps.next < 0 && this.steps.trace.complete : this.search.steps === "none");
    const canPoint = scene.cursor && this.steps && !scene.isDragging && scene.answers.isCurrent("search");
    this.pointedAt = canPoint ? this.steps.nodeAt(scene.cursor, this.plane, 9 / this.camera.unit) : -1;
  }

  spot(point) {
    return this.camera.project(this.plane.place(point));
  }

  draw(backdrop) {
    const { pen, scene, search, steps } = this;
    const strength = scene.isLate ? 0.25 : 1;
    backdrop.drawUnder(pen);
    pen.globalAlpha = strength;
    if (scene.shows.nodes && search.steps === "cells") this.drawCells();
    pen.globalAlpha = 1;
    backdrop.drawOver(pen);
    pen.globalAlpha = strength;
    if (steps && scene.shows.links) steps.nodes ? this.drawCellLinks() : this.drawLinks();
    if (steps && scene.shows.nodes && !steps.nodes) this.drawNodes();
    pen.globalAlpha = 1;
    scene.state.obstacles.forEach((obstacle, i) => this.drawObstacle(obstacle, i === scene.selected));
    pen.globalAlpha = strength;
    if (this.isAtEnd && search.path) this.drawPath(rows(Array.from(search.path), 3), palette.path, 3);
    else if (steps?.next >= 0) this.drawAncestry(steps.next, palette.path);
    if (this.pointedAt >= 0) this.drawAncestry(this.pointedAt, inkColour);
    pen.globalAlpha = 1;
    for (const name of ["start", "goal"]) this.drawEndpoint(name);
    if (scene.cursor) this.drawCursor();
  }

  /// Terrain, heights and islands show through.
  drawCells() {
    const { pen, scene, camera, steps } = this;
    const isTinted = scene.view.heights || scene.overlays.has("islands") || scene.view.brushes.some(({ blocked, factor, costs }) => !blocked && !costs && factor !== 1);
    pen.save();
    if (isTinted) Object.assign(pen, { globalCompositeOperation: "multiply", globalAlpha: 0.7 * pen.globalAlpha });
    if (!this.isAtEnd && steps?.picture) camera.drawCells(pen, steps.cellPicture());
    else if (scene.inPlane("search")) drawPicture(pen, camera, this.search.picture, () => shadePixels);
    pen.restore();
  }

  /// Each cell in sight has a tail that points to its parent.
  drawCellLinks() {
    const { pen, scene, camera, steps } = this;
    if (!scene.showsCellLinks) return;
    const [low, high] = [[0, 0], camera.room].map((corner) => scene.rounded(camera.unproject(corner)));
    const spot = spotsOf(scene, steps.trace.points);
    const { unit } = camera;
    Object.assign(pen, { strokeStyle: palette.link, fillStyle: palette.link, lineWidth: 1 });
    for (let v = low[1]; v <= high[1]; ++v) {
      pen.beginPath();
      for (let u = low[0]; u <= high[0]; ++u) {
        const node = steps.nodeAt([u, v]);
        if (node < 0) continue;
        const [from, to] = [spot(node), spot(steps.parent(node))];
        pen.fillRect(from[0] - 1.5, from[1] - 1.5, 3, 3);
        pen.moveTo(...from);
        pen.lineTo(...mix(from, to, (0.6 * unit) / (apart(from, to) || 1)));
      }
      pen.stroke();
    }
  }

  /// Calls `draw(node, spot)` for the open and closed nodes.
  eachNode(draw) {
    const { last, trace } = this.steps;
    const spot = spotsOf(this.scene, trace.points);
    for (let node = 0; node < last.length; ++node) if (this.steps.isShown(node, this.plane)) draw(node, spot);
  }

  /// Thousands of long lines would hide the map, so a large search shows those in sight once
  /// they are few enough.
  drawLinks() {
    const { pen, steps } = this;
    const [width, height] = this.camera.room;
    const links = [];
    this.eachNode((node, spot) => {
      if (links.length > 5000 || steps.ends(node)) return;
      const [x, y] = spot(node);
      if (x >= 0 && y >= 0 && x <= width && y <= height) links.push([[x, y], spot(steps.parent(node))]);
    });
    if (links.length > 5000) return;
    const colour = faded(palette.link, 0.5);
    for (const link of links) strokeLine(pen, link, colour, 1);
  }

  drawNodes() {
    const { pen, steps, plane } = this;
    const count = steps.last.length;
    const radius = clamp(this.scene.hasCells ? this.camera.unit * 0.4 : 0, count < 1500 ? 3 : count < 5000 ? 2 : 1.2, 6);
    const strength = pen.globalAlpha;
    // The first expansions are too pale for a dot on white.
    const colours = shadeColours.map((colour, shade) => (shade > 1 ? blended(colour, palette.interval, 0.3) : colour));
    this.eachNode((node, spot) => {
      const colour = steps.isRoot(node) ? palette.link : colours[steps.shade(node)];
      const ends = steps.ends(node);
      if (plane.isSlice) pen.globalAlpha = strength * (plane.holds(steps.point(node)) ? 1 : 0.3);
      if (ends) return strokeLine(pen, ends.map((end) => this.spot(end)), colour, count < 5000 ? 2 : 1);
      pen.fillStyle = colour;
      drawDot(pen, spot(node), radius);
    });
    pen.globalAlpha = strength;
  }

  /// In a slice, the parts in other layers are thin and dashed.
  drawPath(steps, colour, width) {
    const { pen, plane } = this;
    const points = bendsOf(steps);
    const spots = points.map((point) => this.spot(point));
    let parts = [spots];
    if (plane.isSlice) {
      pen.setLineDash([4, 5]);
      strokeLine(pen, spots, faded(colour, 0.75), 1.5);
      pen.setLineDash([]);
      const inside = points.slice(1).map((point, i) => plane.clip(points[i], point));
      parts = inside.filter(Boolean).map((ends) => ends.map((end) => this.spot(end)));
    }
    // Where a path winds among small cells, a white edge would hide their walls, and is slow to draw.
    const isCrowded = points.length > 300 && this.camera.unit < 2;
    for (const part of isCrowded ? [] : parts) strokeLine(pen, part, "#ffffffc0", width + 2);
    for (const part of parts) strokeLine(pen, part, colour, width);
  }

  /// The way back from a node. An interval also shows what its root sees through it.
  drawAncestry(node, colour) {
    const { pen, steps } = this;
    const points = steps.ancestry(node);
    const ends = steps.ends(node)?.map((end) => this.spot(end));
    if (ends && points[1]) fillShape(pen, [this.spot(points[1]), ...ends], faded(colour, 0.25));
    if (ends) strokeLine(pen, ends, colour, 3);
    this.drawPath(points, colour, 2);
    circle(pen, this.spot(points[0]), clamp(this.scene.hasCells ? this.camera.unit * 0.5 : 0, 5, 14));
    Object.assign(pen, { strokeStyle: colour, lineWidth: 2 });
    pen.stroke();
  }

  /// A step costs more within the dashed ring. The knob on the body resizes it.
  drawObstacle([x, y, z, radius], isSelected) {
    const { pen, plane } = this;
    const { unit } = this.camera;
    const centre = this.spot([x, y, z]);
    const [body, reach] = [radius, 1.5 * radius].map((each) => plane.cut([x, y, z], each) * unit);
    Object.assign(pen, { strokeStyle: faded(palette.obstacle, reach ? 0.8 : 0.25), lineWidth: isSelected ? 2 : 1 });
    pen.setLineDash([5, 4]);
    circle(pen, centre, reach || 1.5 * radius * unit);
    pen.stroke();
    pen.setLineDash([]);
    pen.fillStyle = faded(palette.obstacle, 0.35);
    circle(pen, centre, body);
    pen.fill();
    if (!reach) return;
    pen.fillStyle = "#ffffff";
    circle(pen, knobOf(this.scene, [x, y, z, radius]), 4.5);
    pen.fill();
    pen.stroke();
  }

  /// One in another layer is hollow, and says which. A ring shows where a search moved it to.
  drawEndpoint(name) {
    const { pen, scene, plane } = this;
    const [letter, colour] = endpointLooks[name];
    const point = scene.state[name];
    const spot = this.spot(point);
    const isHere = plane.holds(point);
    const searched = scene.answers.isCurrent("search") && this.search[name] && this.spot(this.search[name]);
    if (searched && apart(searched, spot) > 2) {
      strokeLine(pen, [spot, searched], colour, 1.5);
      circle(pen, searched, 4);
      pen.stroke();
    }
    Object.assign(pen, { fillStyle: isHere ? colour : "#ffffff", strokeStyle: isHere ? "#ffffff" : colour, lineWidth: 2 });
    circle(pen, spot, endpointRadius);
    pen.fill();
    pen.stroke();
    Object.assign(pen, { fillStyle: pen.strokeStyle, font: "bold 12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
    pen.fillText(letter, spot[0], spot[1] + 0.5);
    if (isHere) return;
    const label = [scene.layerText(plane.axis, point[plane.axes[2]]), spot[0], spot[1] + (spot[1] > 34 ? -19 : 21)];
    Object.assign(pen, { strokeStyle: "#ffffff", lineWidth: 4 });
    pen.strokeText(...label);
    pen.fillText(...label);
  }

  drawCursor() {
    const { pen, scene, camera } = this;
    const place = scene.rounded(scene.cursor);
    const size = scene.brush ? scene.brushSize : 1;
    const low = place.map((value) => value - (size >> 1));
    const [x, y] = camera.project(place);
    pen.beginPath();
    if (scene.hasCells) pen.rect(...camera.box(low, low.map((value) => value + size - 1)));
    const gap = 4 + (scene.hasCells ? (size * camera.unit) / 2 : 0);
    for (const [dx, dy] of scene.usesKeys ? [[1, 0], [-1, 0], [0, 1], [0, -1]] : []) {
      pen.moveTo(x + dx * gap, y + dy * gap);
      pen.lineTo(x + dx * (gap + 12), y + dy * (gap + 12));
    }
    for (const [strokeStyle, lineWidth] of [["#ffffff", 3.5], [inkColour, 1.5]]) Object.assign(pen, { strokeStyle, lineWidth }).stroke();
  }
}

/// The same line, without the points that have equal steps before and after them.
function bendsOf(points) {
  return points.filter((at, i) => i === 0 || i === points.length - 1 || at.some((value, axis) => value - points[i - 1][axis] !== points[i + 1][axis] - value));
}

/// On the canvas. It stays clear of a small obstacle's centre, so that both can be dragged.
function knobOf({ camera, plane }, [x, y, z, radius]) {
  return plus(camera.project(plane.place([x, y, z])), [Math.max(12, radius * camera.unit), 0, 0]);
}
