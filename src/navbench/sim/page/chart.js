// The load in each tick, over a ribbon of the agents' states.

const timeParts = {
  searchNs: ["search", "#8fa8cc"], smoothNs: ["smoothing", "#4be3a4"], bookingNs: ["reserving", "#c792ff"], updateNs: ["index updates", "#ff9d5c"],
};

/// The parts of the time on paths that a run has.
function timePartsOf({ summary }) {
  const has = { searchNs: true, smoothNs: summary.smooth_ns.worst > 0, bookingNs: summary.booking_ns.worst > 0, updateNs: summary.edits > 0 };
  return Object.entries(timeParts).filter(([key]) => has[key]);
}

class Chart {
  constructor(canvas) {
    this.canvas = canvas;
    this.plot = document.createElement("canvas");
  }

  /// A column of pixels shows the worst of its ticks, so that no spike is lost.
  load(film, measure, run) {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const pen = freshPen(this.plot, width, height);
    const worst = (loads) => loads.reduce((a, b) => (b[measure] > a[measure] ? b : a));
    const most = worst(film.loads)[measure];
    const [top, floor, ribbon] = [17, height - 24, 21];
    const heightOf = (value) => ((floor - top) * value) / (most || 1);
    const parts = measure === "pathsNs" ? timePartsOf(run) : [[measure, ["", timeParts[measure]?.[1] ?? "#8fa8cc"]]];
    const budget = measure === "expanded" ? run.budget : null;
    this.ticks = film.loads.length;
    for (let x = 0; x < width; ++x) {
      const first = Math.floor((x * this.ticks) / width);
      const load = worst(film.loads.slice(first, Math.max(first + 1, Math.floor(((x + 1) * this.ticks) / width))));
      let base = floor;
      for (const [key, [, colour]] of parts) {
        pen.fillStyle = budget && load[key] >= budget ? "#ffc845" : colour;
        pen.fillRect(x, (base -= heightOf(load[key])), 1, heightOf(load[key]));
      }
      const counts = Object.entries(film.countStates(first));
      const total = counts.reduce((sum, [, count]) => sum + count, 0) || 1;
      let y = height;
      for (const [state, count] of counts) {
        pen.fillStyle = faded(stateColours[state], 0.85);
        pen.fillRect(x, (y -= (ribbon * count) / total), 1, (ribbon * count) / total);
      }
    }
    const words = [[`Peak ${measure.endsWith("Ns") ? duration(most) : grouped(most)}`]];
    if (budget) words.push([`, of a budget of ${grouped(budget)}${most >= budget ? " (yellow: all spent)" : ""}`]);
    if (measure === "pathsNs") {
      const budgetNs = 1e6 * run.budget_ms;
      const isPassed = budgetNs > 0 && most > budgetNs;
      if (budgetNs) words.push([`, of a budget of ${duration(budgetNs)}${isPassed ? " (yellow line)" : ""}`]);
      if (isPassed) strokeLine(pen, [0, width].map((x) => [x, floor - heightOf(budgetNs)]), "#ffc845", 1);
      words.push([":"], ...parts.map(([, [name, colour]]) => [` ■ ${name}`, colour]));
    }
    pen.font = "12px system-ui, sans-serif";
    let x = 0;
    for (const [text, colour = "#8e9bb0"] of [...words, [". Below: the share of agents in each state."]]) {
      pen.fillStyle = colour;
      pen.fillText(text, x, 11);
      x += pen.measureText(text).width;
    }
  }

  draw(time) {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const pen = freshPen(this.canvas);
    const x = (time / Math.max(1, this.ticks - 1)) * (width - 2);
    pen.drawImage(this.plot, 0, 0, width, height);
    pen.fillStyle = "#0b0f1766";
    pen.fillRect(x, 15, width, height);
    pen.fillStyle = "#ffffff";
    pen.fillRect(x, 15, 2, height);
  }
}
