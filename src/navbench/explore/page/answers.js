// Asks the session for what the scene wants, one request at a time, and keeps the answers.
// Each answer is kept with its request, so the page can always tell whether it is current.

function readReply(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  const types = { u8: Uint8Array, u32: Uint32Array, f32: Float32Array, f64: Float64Array };
  const header = new TextDecoder().decode(new Uint8Array(buffer, 4, length));
  return JSON.parse(header, (key, value) => (value?.$ ? new types[value.$](buffer, 4 + length + value.at, value.n) : value));
}

/// Never throws. `isLost` marks an error that is the connection's and not the request's.
async function replyTo(ask, request) {
  try {
    return readReply(await ask(request));
  } catch (error) {
    return { error: String(error?.message ?? error), isLost: true };
  }
}

/// An outdated answer is dimmed, and outdated work is stopped, once it is this many ms late.
const patience = 150;

/// Whether a search is drawn from its trace, since it has no picture.
const isSparse = (search) => search?.steps === "points" || search?.steps === "intervals";

class Answers {
  /// By name, each {request, key}: "view", "search", "trace0", "trace1", and those for later.
  wanted = new Map();
  /// The same, with a `reply`.
  held = new Map();
  flight = null;
  isRunning = false;
  isClosed = false;
  /// How many requests in a row were stopped although they were still wanted.
  stops = 0;

  /// `later()` names the answers to fetch once the view and the searches are current.
  constructor(ask, later, onAnswer) {
    Object.assign(this, { ask, later, onAnswer });
  }

  reply(name) {
    return this.held.get(name)?.reply;
  }

  isCurrent(name, wanted = this.wanted) {
    return this.held.get(name)?.key === wanted.get(name)?.key;
  }

  /// `inputTime` is that of the drag that led here, if one did.
  want(requests, inputTime) {
    this.wanted = new Map(Object.entries(requests).map(([name, request]) => [name, { request, key: JSON.stringify(request) }]));
    this.inputTime = inputTime;
    for (const name of this.held.keys()) if (!this.wanted.has(name)) this.held.delete(name);
    if (this.flight) this.stopTimer ??= setTimeout(() => this.stopOutdated(), patience);
    this.run();
  }

  retry() {
    for (const [name, { reply }] of this.held) if (reply.isLost) this.held.delete(name);
    this.run();
  }

  /// A search that differs only in its query goes on, since it may be preparing an index that the
  /// next one needs.
  stopOutdated() {
    this.stopTimer = null;
    if (!this.flight || this.isClosed) return;
    const { name, request } = this.flight;
    const work = (each) => JSON.stringify(name === "search" ? [each.algos, each.paint, each.rules] : each);
    if (work(request) !== work(this.wanted.get(name)?.request)) replyTo(this.ask, { ask: "stop" });
  }

  async run() {
    if (this.isRunning) return;
    this.isRunning = true;
    try {
      while (!this.isClosed) {
        const { wanted, inputTime } = this;
        const next = ["view", "search", ...this.later()].find((name) => !this.isCurrent(name));
        if (!next) break;
        if (next !== "search") this.keep([await this.fetch(next, wanted)]);
        if (next === "view" || next === "search") await this.search(wanted, inputTime);
      }
    } finally {
      this.isRunning = false;
    }
  }

  /// The searches are shown together with the traces that they are drawn from.
  async search(wanted, inputTime) {
    if (this.isCurrent("search", wanted)) return;
    const answers = [await this.fetch("search", wanted)];
    for (const [side, search] of (answers[0].reply.searches ?? []).entries()) {
      const name = `trace${side}`;
      if (isSparse(search) && !this.isCurrent(name, wanted)) answers.push(await this.fetch(name, wanted));
    }
    this.keep(answers, inputTime);
  }

  async fetch(name, wanted) {
    const asked = (this.flight = { name, ...wanted.get(name) });
    const reply = await replyTo(this.ask, asked.request);
    clearTimeout(this.stopTimer);
    this.flight = this.stopTimer = null;
    this.stops = reply.stopped && this.wanted.get(name)?.key === asked.key ? this.stops + 1 : 0;
    return { ...asked, reply: this.stops > 3 ? { error: "The searches were stopped.", isLost: true } : reply };
  }

  keep(answers, inputTime) {
    if (this.isClosed || answers.some(({ reply }) => reply.stopped)) return;
    for (const answer of answers) if (this.wanted.has(answer.name)) this.held.set(answer.name, answer);
    this.onAnswer(inputTime);
  }
}
