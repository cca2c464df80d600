// Makes the page's elements. Text goes in as text nodes and attributes, so none can become markup.

/// `kind` is a tag and its classes, as in "button.tool". Of the `traits`, those with a dash are
/// attributes and the others are properties.
function make(kind, traits = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children.filter(Boolean));
  for (const [name, value] of Object.entries(traits)) {
    if (name.includes("-")) made.setAttribute(name, value);
    else made[name] = value;
  }
  return made;
}

/// A `name` stands in for a text that is only a sign.
function makeButton(text, onclick, name) {
  return make("button", { type: "button", onclick, ...(name && { title: name, "aria-label": name }) }, text);
}

/// `choices` are pairs of a value and its text.
function makeMenu(choices, traits) {
  return make("select", traits, ...choices.map(([value, text]) => new Option(text, value)));
}

function makeSwatch(shape, colours) {
  const swatch = make(`span.swatch.${shape}`);
  const stops = [colours].flat();
  swatch.style.background = stops.length > 1 ? `linear-gradient(90deg, ${stops.join()})` : stops[0];
  return swatch;
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/// What someone is typing stays.
function setValue(input, value) {
  if (input.shownValue !== value) input.value = input.shownValue = value;
}

/// Builds the children again only for another `key`, so that focus and selections last.
function refill(element, key, build) {
  const text = JSON.stringify(key);
  if (element.filledFor === text) return;
  element.filledFor = text;
  element.replaceChildren(...build().filter(Boolean));
}

const numberForms = [0, 1, 2, 3].map((digits) => new Intl.NumberFormat("en-US", { maximumFractionDigits: digits }));
const shortNumber = (number, digits = 3) => numberForms[digits].format(number);
/// Without the last digits that a division leaves, as in 2.9999999999999996.
const tidy = (text) => (/^\d*\.\d{13,}$/.test(text) ? String(Number(Number(text).toPrecision(10))) : text);

function byteSize(bytes) {
  const [size, unit] = [[1e9, "GB"], [1e6, "MB"], [1e3, "kB"]].find(([least]) => bytes >= least) ?? [1, "B"];
  return `${Number((bytes / size).toPrecision(3))} ${unit}`;
}

const spaced = (name) => name.replaceAll("_", " ");
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
