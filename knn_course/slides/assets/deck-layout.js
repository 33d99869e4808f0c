// Gives each slide the largest type that fits it. Only the browser knows how wide its fonts are.
const SMALLEST = 20; // pixels, on a slide of 1280 by 720
const CODE = { usual: 24, largest: 28 };
const PROSE = { smallest: 24, largest: 32 };
// A figure's lettering is SMALLEST at the first width. The words may grow once it has the second.
const FIGURE = { legible: 930, roomy: 988, shape: 1.9 };

const tooWide = (element) => element.scrollWidth > element.clientWidth;

// Whether a page is too tall, or leaves a figure too little height to reach this width. A figure
// that is taller than the usual shape needs only the usual height.
function isCrowded(page, width) {
  const room = (image) => image.clientHeight * Math.max(FIGURE.shape, image.naturalWidth / image.naturalHeight);
  const figures = [...page.querySelectorAll(".knn-figure")];
  return page.scrollHeight > page.clientHeight || figures.some((image) => room(image) < width);
}

// Set a size to the largest that fits, or else to `least`. Say whether it fits.
function enlarge(element, property, least, most, overflows) {
  for (let size = most; size >= least; size--) {
    element.style.setProperty(property, `${size}px`);
    if (!overflows()) return true;
  }
  return false;
}

// Code that is too wide even in the smallest type is wrapped, and a pair of listings is stacked.
// A figure has beside it a one-line exercise, or its controls unless they are too wide for that.
function fitWidths(page) {
  for (const line of page.querySelectorAll(".figure:not(:has(.knn-slider)) + .one-line")) line.previousElementSibling.append(line);
  for (const controls of page.querySelectorAll(".knn-settings")) controls.classList.toggle("below", tooWide(controls));
  page.style.setProperty("--code", `${CODE.largest}px`);
  for (const block of page.querySelectorAll("pre:not(.knn-html *), .knn-html")) {
    const fit = (most) => enlarge(block, "--widest", SMALLEST, most, () => tooWide(block));
    if (fit(CODE.largest)) continue;
    block.classList.add("wrapped");
    fit(CODE.usual);
  }
}

function fitHeight(page) {
  page.style.setProperty("--prose", `${PROSE.smallest}px`);
  if (!enlarge(page, "--code", SMALLEST, CODE.usual, () => isCrowded(page, FIGURE.legible))) return false;
  const usual = parseInt(page.style.getPropertyValue("--code"));
  enlarge(page, "--prose", PROSE.smallest, PROSE.largest, () => isCrowded(page, FIGURE.roomy));
  enlarge(page, "--code", usual, CODE.largest, () => isCrowded(page, FIGURE.roomy));
  return true;
}

// What does not fit moves to a new slide, which has the same heading and notes.
function carryOver(section) {
  const page = section.querySelector(".page");
  const heading = page.querySelector(":scope > :is(h1, h2, h3):first-child");
  const rest = [];
  while (!fitHeight(page) && page.children.length > (heading ? 2 : 1)) {
    rest.unshift(page.removeChild(page.lastElementChild));
  }
  if (!rest.length) return;
  const next = section.cloneNode(true);
  next.classList.add("continued");
  next.querySelector(".page").replaceChildren(...(heading ? [heading.cloneNode(true)] : []), ...rest);
  section.after(next);
}

function layOut(slides) {
  // A line may break inside a column's name, such as bill_length_mm.
  for (const name of slides.querySelectorAll(".knn-html thead th")) name.innerText = name.textContent.replaceAll("_", "_\u200b");
  for (let section = slides.firstElementChild; section; section = section.nextElementSibling) {
    section.style.display = "block";
    fitWidths(section.querySelector(".page"));
    carryOver(section);
    section.style.display = "";
  }
}
