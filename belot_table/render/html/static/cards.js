// This script draws one playing card: its index, and then its pips or its court figure. The drawings are this
// project's own. A card is 120 by 170 in their units, and table.css sizes and colours it.

export const FACES = JSON.parse(document.body.dataset.faces);

// Each suit's sign fits a square of 20 around the origin.
const STEM = "M0 2L-3.6 10H3.6Z";
const SUITS = {
  hearts: "M0 10C-4 4-10 1-10-4.5A5.1 5.1 0 0 1 0-5.5A5.1 5.1 0 0 1 10-4.5C10 1 4 4 0 10Z",
  diamonds: "M0-11Q3.5-5 8.5 0Q3.5 5 0 11Q-3.5 5-8.5 0Q-3.5-5 0-11Z",
  spades: `M0-10.5C4-5 9.5-2.5 9.5 2.2A4.8 4.8 0 0 1 0 3.2A4.8 4.8 0 0 1-9.5 2.2C-9.5-2.5-4-5 0-10.5Z M0 2L3.6 10H-3.6Z`,
  clubs: `${disc(0, -5.4, 4.7)}${disc(-5.3, 2, 4.7)}${disc(5.3, 2, 4.7)}${disc(0, 0, 2.5)}${STEM}`,
};

function disc(x, y, radius) {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0Z`;
}

// The pips stand beside the index. A rank has the heights of its pairs of pips, and those of its middle ones.
const [LEFT, MIDDLE, RIGHT, HALF_WAY] = [65, 83, 101, 85];
const PIPS = {
  7: [[24, 85, 146], [54]],
  8: [[24, 85, 146], [54, 116]],
  9: [[22, 64, 106, 148], [85]],
  T: [[22, 64, 106, 148], [43, 127]],
};

// A court figure is a list of shapes from back to front, each with the class that colours it.
const ROBE = ["robe", "M-42 120C-42 88-26 78 0 78C26 78 42 88 42 120Z"];
const COLLAR = ["gold", "M-24 81Q0 72 24 81Q0 100-24 81Z"];
const HEAD = ["skin", "M-16 48C-16 26 16 26 16 48C16 82-16 82-16 48Z"];
const EYES = ["ink", disc(-7, 49, 2.3) + disc(7, 49, 2.3)];
const MOUTH = ["lips", "M-5 62Q0 68 5 62Z"];
const COURTS = {
  K: [
    ROBE, COLLAR, ["grey", "M-23 32H23V60H-23Z"], HEAD,
    ["grey", "M-22 54Q-12 64 0 58Q12 64 22 54C22 78 8 88 0 92C-8 88-22 78-22 54Z"], EYES, MOUTH,
    ["gold", "M-23 37L-28 5L-13 19L0 0L13 19L28 5L23 37Z"], ["lips", disc(0, 27, 3.5)],
  ],
  Q: [
    ["brown", "M-28 90C-34 44-24 24 0 24C24 24 34 44 28 90Z"], ROBE, ["skin", "M-15 79L0 68L15 79Q0 96-15 79Z"], HEAD, EYES, MOUTH,
    ["gold", "M-18 35L-21 15L-9 24L0 8L9 24L21 15L18 35Q0 29-18 35Z"],
  ],
  J: [
    ROBE, COLLAR, ["brown", "M-23 66C-26 24 26 24 23 66Z"], HEAD, EYES, MOUTH,
    ["gold", "M6 22C12 4 26 0 38 3C32 14 20 22 6 22Z"], ["robe", "M-27 40C-30 18-6 13 10 17C25 20 29 31 25 38Q0 33-27 40Z"],
  ],
};

function drawn(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function pip(suit, x, y, size, more = {}) {
  return drawn("path", { d: SUITS[suit], transform: `translate(${x} ${y}) scale(${size / 20})`, ...more });
}

function shapesOf(rank, suit) {
  if (rank in COURTS) {
    const figure = COURTS[rank].map(([colour, d]) => drawn("path", { class: colour, d }));
    return [drawn("g", { transform: "translate(72 44)" }, ...figure, pip(suit, 0, 106, 20, { class: "white" }))];
  }
  if (!(rank in PIPS)) return [pip(suit, 72, 112, 70)];
  const [pairs, middles] = PIPS[rank];
  const places = [...pairs.flatMap((y) => [[LEFT, y], [RIGHT, y]]), ...middles.map((y) => [MIDDLE, y])];
  // The pips of the lower half stand on their heads, which a negative size does.
  return places.map(([x, y]) => pip(suit, x, y, y > HALF_WAY ? -24 : 24, { class: "pip" }));
}

// Return the picture of a card, such as "TH".
export function artOf(card) {
  return drawn("svg", { class: "art", viewBox: "0 0 120 170", "aria-hidden": true }, ...shapesOf(card[0], FACES[card].suit));
}
