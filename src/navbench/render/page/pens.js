// Points, numbers as text, and plain shapes on a canvas. A colour is "#rrggbb".

const plus = (a, b, times = 1) => a.map((value, i) => value + b[i] * times);
const minus = (a, b) => plus(a, b, -1);
const mix = (a, b, share) => plus(a, minus(b, a), share);
const apart = (a, b) => Math.hypot(...minus(a, b));
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

function rows(numbers, width) {
  return Array.from({ length: numbers.length / width }, (_, i) => numbers.slice(i * width, (i + 1) * width));
}

const grouped = (number) => number.toLocaleString("en-US");

function duration(ns) {
  const [size, unit] = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"]].find(([least]) => ns >= least) ?? [1, "ns"];
  return ns === 0 ? "0" : `${Number((ns / size).toPrecision(3))} ${unit}`;
}

const hexByte = (value) => Math.round(value).toString(16).padStart(2, "0");
const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
const faded = (colour, alpha) => colour + hexByte(255 * alpha);
const blended = (from, to, share) => `#${mix(channels(from), channels(to), share).map(hexByte).join("")}`;

/// Sizes a canvas to its place on the page, which clears it, and gives a pen in CSS pixels.
function freshPen(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const ratio = window.devicePixelRatio || 1;
  const size = [width, height].map((side) => Math.max(1, Math.round(side * ratio)));
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.scale(ratio, ratio);
  pen.lineJoin = pen.lineCap = "round";
  return pen;
}

function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function trace(pen, points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

function fillShape(pen, points, style) {
  trace(pen, points);
  pen.fillStyle = style;
  pen.fill();
}

function strokeLine(pen, points, style, width) {
  trace(pen, points);
  pen.strokeStyle = style;
  pen.lineWidth = width;
  pen.stroke();
}
