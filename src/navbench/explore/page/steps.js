// One search's trace, at any of its steps. A move plays or undoes only the events in between.

/// A shade is 0 for an untouched node, 1 for an open one, and from 2 to 255 for closed ones in order.
const shadeColours = Array.from({ length: 256 }, (_, shade) => {
  if (shade < 2) return shade ? palette.frontier : "#ffffff";
  const [first, middle, last] = palette.expansions;
  const halves = (2 * (shade - 2)) / 253;
  return halves < 1 ? blended(first, middle, halves) : blended(middle, last, halves - 1);
});
const shadePixels = Uint32Array.from(shadeColours, (colour, shade) => (shade ? pixel(colour) : 0));

class Steps {
  /// The number of events that have been played.
  played = 0;

  constructor(trace) {
    const { node, expands } = trace;
    this.trace = trace;
    this.count = trace.step_starts.length;
    this.hasIntervals = Boolean(trace.spans?.some(Boolean));
    // Events count from 1 here, and 0 is none.
    const last = (this.last = new Uint32Array(trace.points.length / 3));
    const before = (this.before = new Uint32Array(node.length + 1));
    const shades = (this.shades = new Uint8Array(node.length + 1));
    const rise = 253 / Math.max(1, this.count - 1);
    for (let event = 0, step = 0; event < node.length; ++event) {
      before[event + 1] = last[node[event]];
      last[node[event]] = event + 1;
      shades[event + 1] = expands[event] ? 2.5 + rise * step++ : 1;
    }
    last.fill(0);
  }

  /// For nodes that are cells: from now on, keeps `picture` up to date for this plane.
  layOut({ plane, width, height }) {
    if (this.plane === plane) return;
    const { points } = this.trace;
    const { last, shades } = this;
    const [across, down, along] = plane.axes;
    this.plane = plane;
    this.picture = new CellPicture(width, height);
    const places = (this.places = new Int32Array(last.length).fill(-1));
    const nodes = (this.nodes = new Int32Array(width * height).fill(-1));
    for (let node = 0; node < last.length; ++node) {
      if (plane.isSlice && Math.round(points[3 * node + along]) !== plane.layer) continue;
      const place = Math.round(points[3 * node + down]) * width + Math.round(points[3 * node + across]);
      places[node] = place;
      nodes[place] = node;
      if (last[node]) this.picture.pixels[place] = shadePixels[shades[last[node]]];
    }
    this.isDirty = true;
  }

  seek(step) {
    const { node, step_starts: starts } = this.trace;
    const { last, before, shades, places } = this;
    const pixels = this.picture?.pixels;
    const goal = step < this.count ? starts[step] : node.length;
    let { played } = this;
    this.isDirty ||= played !== goal;
    this.step = Math.min(step, this.count);
    while (played !== goal) {
      const isAhead = played < goal;
      const changed = node[isAhead ? played : played - 1];
      const event = isAhead ? ++played : before[played--];
      last[changed] = event;
      if (pixels && places[changed] >= 0) pixels[places[changed]] = shadePixels[shades[event]];
    }
    this.played = played;
  }

  cellPicture() {
    if (this.isDirty) this.picture.update();
    this.isDirty = false;
    return this.picture;
  }

  /// The node that is expanded next, or -1 at the end.
  get next() {
    return this.step < this.count ? this.trace.node[this.played] : -1;
  }

  shade(node) {
    return this.shades[this.last[node]];
  }

  point(node) {
    return Array.from(this.trace.points.subarray(3 * node, 3 * node + 3));
  }

  /// Nodes in other layers are left out where there are so many that they would hide this one.
  isShown(node, plane) {
    const isHidden = plane.isSlice && this.last.length > 1000 && Math.abs(this.trace.points[3 * node + plane.axes[2]] - plane.layer) > 0.5;
    return this.last[node] > 0 && !isHidden;
  }

  /// The ends of an interval, or null for any other node.
  ends(node) {
    const span = this.trace.spans?.subarray(3 * node, 3 * node + 3);
    return span?.some(Boolean) ? [minus(this.point(node), span), plus(this.point(node), span)] : null;
  }

  /// Whether the node is only a corner from which intervals are seen.
  isRoot(node) {
    return this.hasIntervals && this.shade(node) === 1 && node !== this.next && !this.ends(node);
  }

  /// A node with no parent is its own.
  parent(node) {
    let event = this.last[node];
    while (event && this.shades[event] !== 1 && this.before[event]) event = this.before[event];
    return event ? this.trace.parent[event - 1] : node;
  }

  /// The points from a node back to where the search began.
  ancestry(node) {
    const chain = new Set();
    for (let at = node; !chain.has(at); at = this.parent(at)) chain.add(at);
    return [...chain].map((each) => this.point(each));
  }

  /// The open or closed node at a place, or -1. One that is no cell may be up to `reach` away.
  nodeAt(place, plane, reach) {
    if (this.nodes) {
      const [u, v] = place.map(Math.round);
      const { width } = this.picture.image;
      const node = (u >= 0 && u < width ? this.nodes[v * width + u] : -1) ?? -1;
      return node >= 0 && this.last[node] ? node : -1;
    }
    const { points, spans } = this.trace;
    const [across, down] = plane.axes;
    let [best, least] = [-1, reach];
    for (let node = 0; node < this.last.length; ++node) {
      if (!this.isShown(node, plane)) continue;
      const [x, y] = [place[0] - points[3 * node + across], place[1] - points[3 * node + down]];
      const [dx, dy] = spans ? [spans[3 * node + across], spans[3 * node + down]] : [0, 0];
      const share = clamp((x * dx + y * dy) / (dx * dx + dy * dy || 1), -1, 1);
      const away = Math.hypot(x - share * dx, y - share * dy);
      if (away < least) [best, least] = [node, away];
    }
    return best;
  }

  /// Lines of text on a node that is open or closed.
  describe(node) {
    const { g, f, h } = this.trace;
    if (this.isRoot(node)) return [`g ${shortNumber(g[this.last[node] - 1], 2)}`, "a root"];
    const event = this.last[node] - 1;
    const rest = h ? `h ${shortNumber(h[node], 2)}` : `f − g ${shortNumber(f[event] - g[event], 2)}`;
    const state = node === this.next ? "open, and next to be expanded" : this.shade(node) === 1 ? "open" : "closed";
    return [`g ${shortNumber(g[event], 2)}   ${rest}   f ${shortNumber(f[event], 2)}`, state];
  }
}
