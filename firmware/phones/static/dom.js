// Small helpers for the page. Text only ever goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export function fill(target, children) {
  target.textContent = "";
  target.append(...children);
}

// Calls `show` only with a value that is not the one before, and says whether it did. A part of a Scene that
// has not changed is the same object.
export function onChange(show) {
  let last;
  return (value) => {
    if (value === last) return false;
    last = value;
    show(value);
    return true;
  };
}

// Calls `fit` whenever the window changes size, and returns it to be called when the content changes.
export function refitting(fit) {
  addEventListener("resize", fit);
  return fit;
}

// Makes one line of large text smaller until it fits, down to half of its size.
export function shrinkToFit(line) {
  for (let tenths = 10; tenths >= 5; tenths--) {
    line.style.setProperty("--fit", tenths / 10);
    if (line.scrollWidth <= line.clientWidth) return;
  }
}

// A line drawing on a 24x24 square.
export function icon(outline) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", outline);
  return svg;
}

// Keeps `views` as long as `count`, each with its `root` inside `parent`.
export function resize(views, count, parent, make) {
  while (views.length > count) views.pop().root.remove();
  while (views.length < count) {
    views.push(make(views.length));
    parent.append(views[views.length - 1].root);
  }
}

// A browser may refuse storage. The page then remembers only until it is closed.
const kept = new Map();

export function recall(name) {
  try {
    return kept.has(name) ? kept.get(name) : localStorage.getItem(`tetrix-xl.${name}`);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`tetrix-xl.${name}`, value);
  } catch {
    kept.set(name, value);
  }
}
