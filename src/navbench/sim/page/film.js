// Unpacks one run's film, and says how things stood at any time. Times are in ticks.

const stateColours = {
  patrol: "#5ab0ff", investigate: "#ffc845", pursue: "#ff5a5f", search: "#c792ff", return: "#7f93b2",
  watch: "#6fd3e0", alarm: "#ff8f40", script: "#b7f06b", wander: "#4be3a4", flee: "#ffffff",
  rest: "#3f9c7c", advance: "#ff9d5c",
};
const patrolColour = "#8fa8cc";
const hearingColour = "#f08ac8";
const avoidedColour = "#d9773a";
const alertStates = new Set(["investigate", "pursue", "search", "alarm"]);

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/// How many of the items, which are in order, have come by `time`.
function countBy(items, time) {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (items[middle].tick <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}
const dated = (ticks) => ticks.map((tick) => ({ tick }));
const latest = (items, time) => items[countBy(items, time) - 1];

class Film {
  constructor(packed, run) {
    const point = (parts) => parts.map((part) => part / packed.parts);
    this.rate = run.tick_rate;
    this.map = packed.map;
    this.unpackMap();
    this.groups = packed.groups.map((group, i) => ({ ...group, ...run.groups[i], route: rows(group.route, 3).map(point) }));
    const { footprint = "1x1", avoid = [] } = run.rules;
    this.footprint = [...footprint.split("x").map(Number), 1].slice(0, 3);
    this.avoided = avoid.map((numbers) => ({ at: [...numbers.slice(0, -1), 0].slice(0, 3), radius: numbers.at(-1) }));
    this.patrols = packed.patrols.map((parts) => rows(parts, 3).map(point));
    this.loads = rows(packed.loads, 7).map(([expanded, requests, pending, searchNs, smoothNs, bookingNs, updateNs]) => {
      const pathsNs = searchNs + smoothNs + bookingNs + updateNs;
      return { expanded, requests, pending, searchNs, smoothNs, bookingNs, updateNs, pathsNs };
    });
    this.agents = packed.agents.map(({ group, first, last, poses, states, engines, absences }) => {
      let sum = [0, 0, 0, 0, 0];
      const samples = rows(poses, 5).map((change, i) => {
        sum = plus(sum, change);
        const [yaw, pitch] = sum.slice(3).map((degrees) => (degrees * Math.PI) / 180);
        const facing = [Math.cos(yaw) * Math.cos(pitch), Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch)];
        return { tick: Math.min(first + i * packed.stride, last), at: point(sum.slice(0, 3)), facing };
      });
      const changes = rows(states, 2).map(([tick, state]) => ({ tick, name: packed.states[state] }));
      return { group: this.groups[group], first, last, samples, states: changes, engines: dated(engines), absences: dated(absences), lines: [] };
    });
    for (const [tick, agent, ...parts] of packed.lines) {
      this.agents[agent].lines.push({ tick, points: rows(parts, 3).map(point) });
    }
    this.blocks = [];
    for (const [tick, id, ...corners] of rows(packed.blocks, 8)) {
      (this.blocks[id] ??= []).push({ tick, low: corners.slice(0, 3), high: corners.slice(3) });
    }
    const kinds = ["wall", "agent", "caught"];
    this.incidents = rows(packed.incidents, 5).map(([tick, kind, ...at]) => ({ tick, kind: kinds[kind], at: point(at) }));
    this.states = packed.states.filter((name) => run.summary.state_s[name] > 0);
  }

  unpackMap() {
    this.sides = this.map.size.map((side) => Math.ceil(side / this.map.scale));
    this.cells = new Uint8Array(this.sides[0] * this.sides[1] * this.sides[2]);
    let begin = 0;
    this.map.runs.forEach((length, i) => this.cells.fill(i % 2, begin, (begin += length)));
  }

  /// In the map as it is stored, which may be coarser than the world. Outside it nothing is solid.
  isSolid(x, y, z) {
    const [width, height, depth] = this.sides;
    return x >= 0 && y >= 0 && z >= 0 && x < width && y < height && z < depth && this.cells[(z * height + y) * width + x] === 1;
  }

  /// How far a ray gets before it meets a wall.
  reach([x, y, z], [dx, dy, dz], most, step) {
    const cell = (value) => Math.floor((value + 0.5) / this.map.scale);
    for (let length = step; length < most; length += step) {
      if (this.isSolid(cell(x + dx * length), cell(y + dy * length), cell(z + dz * length))) return length;
    }
    return most;
  }

  isPresent(agent, time) {
    return agent.first <= time && time < agent.last + 1 && countBy(agent.absences, time) % 2 === 0;
  }

  /// Only a target whose engines are on can be heard.
  isNoisy(agent, time) {
    return countBy(agent.engines, time) % 2 === 1;
  }

  /// True where a target was caught between two samples, and began again elsewhere.
  jumps(agent, from, to) {
    return apart(from.at, to.at) > 1 + (2 * agent.group.speed * (to.tick - from.tick)) / this.rate;
  }

  pose(agent, time) {
    const next = countBy(agent.samples, time);
    const from = agent.samples[next - 1];
    const to = agent.samples[next];
    const state = latest(agent.states, time).name;
    if (!to || this.jumps(agent, from, to)) return { ...from, state };
    const share = (time - from.tick) / (to.tick - from.tick);
    const facing = mix(from.facing, to.facing, share);
    const length = Math.hypot(...facing) || 1;
    return { at: mix(from.at, to.at, share), facing: facing.map((part) => part / length), state };
  }

  /// Where it has been lately, newest first.
  trail(agent, time, seconds) {
    const points = [];
    for (let i = countBy(agent.samples, time) - 1; i >= 0; --i) {
      const [sample, later] = [agent.samples[i], agent.samples[i + 1]];
      if (time - sample.tick > seconds * this.rate || (points.length && this.jumps(agent, sample, later))) break;
      points.push(sample.at);
    }
    return points;
  }

  /// Its path, less the part that is behind `at`.
  pathAhead(agent, time, at) {
    const points = latest(agent.lines, time)?.points ?? [];
    let [next, least] = [points.length, Infinity];
    for (let i = 1; i < points.length; ++i) {
      const leg = minus(points[i], points[i - 1]);
      const share = Math.max(0, Math.min(1, dot(minus(at, points[i - 1]), leg) / (dot(leg, leg) || 1)));
      const away = apart(at, plus(points[i - 1], leg, share));
      if (away < least) [next, least] = [i, away];
    }
    return points.slice(next);
  }

  /// An obstacle moves a cell at a time, and is shown sliding there. A sold tower's box is empty.
  blocksAt(time) {
    return this.blocks.flatMap((moves) => {
      const count = countBy(moves, time);
      if (count === 0) return [];
      const [to, from = to] = [moves[count - 1], moves[count - 2]];
      if (to.low[0] > to.high[0]) return [];
      const share = Math.min(1, (time - to.tick) / Math.min(to.tick - from.tick || 1, this.rate / 2));
      return [{ low: mix(from.low, to.low, share), high: mix(from.high, to.high, share), age: (time - moves[0].tick) / this.rate }];
    });
  }

  countStates(time) {
    const counts = Object.fromEntries(this.states.map((name) => [name, 0]));
    for (const agent of this.agents) {
      if (this.isPresent(agent, time)) ++counts[latest(agent.states, time).name];
    }
    return counts;
  }
}
