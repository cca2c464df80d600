// The load in each tick, over a ribbon of the agents' states.

class Chart {
  constructor(canvas) {
    this.canvas = canvas;
    this.plot = document.createElement("canvas");
  }

  /// A column of pixels shows the worst of its ticks, so that no spike is lost.
  load(film, measure, budget) {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const pen = freshPen(this.plot, width, height);
    const values = film.loads.map((load) => load[measure]);
    const highest = (some) => some.reduce((a, b) => Math.max(a, b), 0);
    const most = highest(values);
    const [top, floor, ribbon] = [17, height - 24, 21];
    this.ticks = values.length;
    for (let x = 0; x < width; ++x) {
      const first = Math.floor((x * this.ticks) / width);
      const end = Math.max(first + 1, Math.floor(((x + 1) * this.ticks) / width));
      const value = highest(values.slice(first, end));
      const bar = ((floor - top) * value) / (most || 1);
      pen.fillStyle = measure === "expanded" && value >= budget ? "#ffc845" : "#8fa8cc";
      pen.fillRect(x, floor - bar, 1, bar);
      const counts = Object.entries(film.countStates(first));
      const total = counts.reduce((sum, [, count]) => sum + count, 0) || 1;
      let y = height;
      for (const [state, count] of counts) {
        pen.fillStyle = faded(stateColours[state], 0.85);
        pen.fillRect(x, (y -= (ribbon * count) / total), 1, (ribbon * count) / total);
      }
    }
    const peak = measure === "searchNs" ? duration(most) : grouped(most);
    const note = measure !== "expanded" ? "" : `, of a budget of ${grouped(budget)}${most >= budget ? " (yellow: all spent)" : ""}`;
    pen.fillStyle = "#8e9bb0";
    pen.font = "12px system-ui, sans-serif";
    pen.fillText(`Peak ${peak}${note}. Below: the share of agents in each state.`, 0, 11);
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
