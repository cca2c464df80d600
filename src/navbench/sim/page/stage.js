// Draws one moment of a film through a view.

class Stage {
  constructor(canvas) {
    this.canvas = canvas;
    this.backdrop = document.createElement("canvas");
  }

  /// The camera stays where it is for another run on the same map.
  load(film, isSameMap) {
    if (!isSameMap) this.view = new (film.map.dimensions === 2 ? FlatView : SpaceView)(film);
    this.film = film;
    this.isStale = true;
  }

  draw(time, shows) {
    const { film, view } = this;
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    if (this.isStale) {
      view.fit(width, height);
      view.drawMap(freshPen(this.backdrop, width, height));
      this.isStale = false;
    }
    const pen = freshPen(this.canvas);
    pen.drawImage(this.backdrop, 0, 0, width, height);
    this.size = Math.max(film.agents.length > 300 ? 3 : 5.5, Math.min(view.unit * 0.6, 22));
    const actors = film.agents.filter((agent) => film.isPresent(agent, time)).map((agent) => {
      const pose = film.pose(agent, time);
      return { ...pose, agent, colour: stateColours[pose.state], spot: view.project(pose.at) };
    });
    for (const { role, route } of film.groups) {
      if (role === "runner") this.drawWaypoints(pen, route);
    }
    film.avoided.forEach((obstacle) => this.drawAvoided(pen, obstacle));
    actors.forEach((actor) => this.drawBody(pen, actor));
    if (shows.routes) film.patrols.forEach((route) => this.drawPatrol(pen, route));
    if (shows.hearing) {
      const noisy = actors.filter(({ agent }) => film.isNoisy(agent, time));
      actors.forEach((actor) => this.drawHearing(pen, actor, noisy));
    }
    if (shows.cones) actors.forEach((actor) => this.drawCone(pen, actor));
    if (shows.paths) actors.forEach((actor) => this.drawPath(pen, actor, time));
    if (shows.trails) actors.forEach((actor) => this.drawTrail(pen, actor, time));
    const solids = [
      ...film.blocksAt(time).map((block) => [view.project(mix(block.low, block.high, 0.5))[2], () => view.drawBlock(pen, block)]),
      ...actors.map((actor) => [actor.spot[2], () => this.drawAgent(pen, actor)]),
    ];
    for (const [, draw] of solids.sort((a, b) => a[0] - b[0])) draw();
    this.drawIncidents(pen, time);
  }

  /// The last, where runners leave, has a double ring.
  drawWaypoints(pen, route) {
    Object.assign(pen, { strokeStyle: "#8e9bb0", lineWidth: 1.5 });
    for (const [point, radius] of [...route.map((each) => [each, 1.5]), [route.at(-1), 2.2]]) {
      circle(pen, this.view.project(point), this.size * radius);
      pen.stroke();
    }
  }

  drawAvoided(pen, { at, radius }) {
    Object.assign(pen, { strokeStyle: avoidedColour, fillStyle: faded(avoidedColour, 0.12), lineWidth: 1.2 });
    this.view.traceRange(pen, this.view.project(at), radius);
    pen.fill();
    pen.stroke();
  }

  /// The radius that it keeps from walls, and the footprint, which its position is the lowest cell of.
  drawBody(pen, { agent, at, spot, colour }) {
    const { film: { footprint, map }, view } = this;
    if (agent.group.role === "watcher") return;
    Object.assign(pen, { strokeStyle: faded(colour, 0.7), lineWidth: 1 });
    if (agent.group.radius > 0) {
      view.traceRange(pen, spot, agent.group.radius);
      pen.stroke();
    }
    if (Math.max(...footprint) === 1) return;
    const corner = (bits) => view.project(at.map((low, axis) => low - 0.5 + (bits & (1 << axis) ? footprint[axis] : 0)));
    for (let bits = 0; bits < 1 << map.dimensions; ++bits) {
      for (let axis = 0; axis < map.dimensions; ++axis) {
        if (!(bits & (1 << axis))) strokeLine(pen, [corner(bits), corner(bits | (1 << axis))], pen.strokeStyle, 1);
      }
    }
  }

  /// The points that a guard asks paths to, in their order. Its paths go round the walls between them.
  drawPatrol(pen, route) {
    const spots = route.map((point) => this.view.project(point));
    pen.setLineDash([5, 5]);
    strokeLine(pen, [...spots, spots[0]], faded(patrolColour, 0.38), 1);
    pen.setLineDash([]);
    pen.fillStyle = faded(patrolColour, 0.7);
    for (const [x, y] of spots) pen.fillRect(x - 1.5, y - 1.5, 3, 3);
  }

  /// How far it hears, which walls do not change. It lights up, with a line to each target that it hears.
  drawHearing(pen, { agent, at, spot, state }, noisy) {
    const { hearing } = agent.group;
    // A guard in pursuit ignores noises.
    if (hearing === 0 || state === "pursue") return;
    const heard = noisy.filter((target) => apart(at, target.at) < hearing);
    Object.assign(pen, { strokeStyle: faded(hearingColour, heard.length ? 0.8 : this.view.quietAlpha), lineWidth: 1.2 });
    pen.setLineDash(heard.length ? [] : [1, 4]);
    this.view.traceRange(pen, spot, hearing);
    pen.stroke();
    pen.setLineDash([]);
    if (heard.length === 0) return;
    circle(pen, spot, hearing * this.view.unit);
    pen.fillStyle = faded(hearingColour, 0.06);
    pen.fill();
    for (const target of heard) strokeLine(pen, [spot, target.spot], hearingColour, 1.2);
  }

  drawCone(pen, actor) {
    const { role, sight, alertSight, cone } = actor.agent.group;
    if (role !== "guard" && role !== "watcher") return;
    const range = alertStates.has(actor.state) ? alertSight : sight;
    if (range > 0) this.view.drawCone(pen, actor, range, (cone * Math.PI) / 180, actor.colour);
  }

  drawPath(pen, { agent, at, spot, colour }, time) {
    const ahead = this.film.pathAhead(agent, time, at).map((point) => this.view.project(point));
    if (ahead.length === 0) return;
    pen.fillStyle = faded(colour, 0.4);
    strokeLine(pen, [spot, ...ahead], pen.fillStyle, 1);
    circle(pen, ahead.at(-1), 2.2);
    pen.fill();
  }

  drawTrail(pen, { agent, spot, colour }, time) {
    const points = [spot, ...this.film.trail(agent, time, 0.9).map((point) => this.view.project(point))];
    for (let i = 1; i < points.length; ++i) {
      const left = 1 - i / points.length;
      strokeLine(pen, [points[i - 1], points[i]], faded(colour, 0.55 * left), 0.5 + this.size * 0.55 * left);
    }
  }

  /// A watcher is a disc, and all others are darts. A target has a halo.
  drawAgent(pen, { agent, at, facing, spot, colour }) {
    const { size, view } = this;
    const { role } = agent.group;
    const ahead = view.project(plus(at, facing));
    pen.save();
    pen.globalAlpha = view.isHidden(at) ? 0.45 : 1;
    pen.translate(spot[0], spot[1]);
    pen.rotate(Math.atan2(ahead[1] - spot[1], ahead[0] - spot[0]));
    pen.lineWidth = 1.2;
    if (role === "target") {
      circle(pen, [0, 0], size * 1.7);
      [pen.fillStyle, pen.strokeStyle] = [faded(colour, 0.15), colour];
      pen.fill();
      pen.stroke();
    }
    if (role === "watcher") circle(pen, [0, 0], size * 0.75);
    else trace(pen, [[1.2, 0], [-0.85, 0.8], [-0.4, 0], [-0.85, -0.8]].map((corner) => corner.map((part) => part * size)));
    pen.closePath();
    [pen.fillStyle, pen.strokeStyle] = [colour, "#0b0f17"];
    pen.stroke();
    pen.fill();
    pen.restore();
  }

  /// Rings that spread and fade: large for a catch, and small for a collision.
  drawIncidents(pen, time) {
    const looks = { caught: ["#ff5a5f", 7, 1], wall: ["#ffc845", 2.5, 0.6], agent: ["#ffffff", 1.6, 0.35] };
    const { incidents, rate } = this.film;
    for (const { tick, kind, at } of incidents.slice(countBy(incidents, time - rate), countBy(incidents, time))) {
      const [colour, radius, seconds] = looks[kind];
      const share = (time - tick) / rate / seconds;
      if (share >= 1) continue;
      pen.strokeStyle = faded(colour, 0.9 * (1 - share));
      pen.lineWidth = kind === "caught" ? 2.5 : 1.2;
      circle(pen, this.view.project(at), this.size * radius * (0.3 + 0.7 * Math.sqrt(share)));
      pen.stroke();
    }
  }
}
