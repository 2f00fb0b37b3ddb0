// This script draws the card table in the viewer and on the Ask, Play and Watch pages. It draws one frame
// (render/html/frame.py), styled by table.css. It knows no rule of the game and no word of any language,
// and text never becomes markup.
import { artOf, FACES } from "./cards.js";

export const $ = (id) => document.getElementById(id);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

export const ALL_HANDS = "*";
const SIDES = ["bottom", "right", "top", "left"];

export function make(tag, classes, ...children) {
  const node = document.createElement(tag);
  if (classes) node.className = classes;
  node.append(...children);
  return node;
}

// Make a button if there is an `onTap`, and otherwise a span.
export function tappable(onTap, classes, ...children) {
  if (!onTap) return make("span", classes, ...children);
  const button = make("button", classes, ...children);
  button.type = "button";
  button.onclick = onTap;
  return button;
}

// Split a text into nodes, with its red cards in red.
export function inked(text) {
  const parts = text.split(/((?:10|\p{Lu}|\d)?[♥♦])/u);
  return parts.map((part, odd) => (odd % 2 ? make("span", "red", part) : part));
}

export const cardText = (card) => FACES[card].rank + FACES[card].sign;

// Make one card, face down if it is null. It is 12 by 17 times the CSS variable --u.
export function cardFace(card, onTap) {
  if (card === null) return make("span", "card back");
  const { rank, sign, suit } = FACES[card];
  const index = make("span", "index", rank, make("i", "", sign));
  const tap = onTap && (() => onTap(card));
  const face = tappable(tap, `card ${suit}`, artOf(card), index);
  face.dataset.card = card;
  if (!onTap) face.setAttribute("role", "img");
  face.setAttribute("aria-label", cardText(card));
  return face;
}

// Add up a deal's frames so far into one picture, since each frame has only what changed.
export function pictureOf(frames) {
  const bySeatOrRow = { hands: {}, calls: {}, tricks: {} };
  const picture = {};
  for (const frame of frames) {
    Object.assign(picture, frame.picture);
    for (const [name, part] of Object.entries(bySeatOrRow)) Object.assign(part, frame.picture[name]);
  }
  return { ...picture, ...bySeatOrRow };
}

// Draw the table, as wide as #table and no taller than the CSS variable --table-height. The options are:
//   words    the seats' names and other labels, from table_words in render/html/faces.py
//   view     the seat that sits at the bottom and alone shows its hand, or ALL_HANDS
//   tags     the labels that are pinned on the deal's cards and seats, each with an optional onTap
//   onTap    a handler that makes buttons of the view's own cards
//   dimmed   cards that look unplayable; they still answer a tap, to say why
//   raised   cards that stand out of the hand
export function drawTable(picture, frame, { words, view, tags = [], onTap, dimmed = [], raised = [] }) {
  const element = $("table");
  const order = Object.keys(words.names);
  const first = Math.max(0, order.indexOf(view));
  const seats = [...order.slice(first), ...order.slice(0, first)];
  const trick = Object.values(picture.tricks).at(-1) ?? {};
  const played = new Map(trick.cards);
  const lying = all(".spot .card", element).map((card) => card.dataset.card);

  // Make a seat's name plate and hand.
  function place(seat, side) {
    const plate = make("div", "plate", make("bdi", "", words.names[seat]));
    const taken = Object.values(picture.tricks).filter(({ winner }) => winner === seat).length;
    if (taken) plate.append(Object.assign(make("span", "pile", taken), { title: words.tricks }));
    if (seat === picture.dealer) {
      plate.append(Object.assign(make("abbr", "dealer", words.dealer[0]), { title: words.dealer[1] }));
    }
    const cards = (picture.hands[seat] ?? []).map((card) => {
      if (view !== ALL_HANDS && view !== seat) return cardFace(null);
      const face = cardFace(card, onTap);
      face.classList.toggle("dimmed", dimmed.includes(card));
      face.classList.toggle("raised", raised.includes(card) || (seat === frame.seat && card === frame.refused?.card));
      if (view === ALL_HANDS && card === frame.better) {
        face.classList.add("raised", "better");
        face.append(make("span", "tag belot", words.better));
      }
      return face;
    });
    const node = make("div", `seat at-${SIDES[side]}`, plate, make("div", "hand", ...cards));
    node.classList.toggle("acting", seat === frame.seat);
    return Object.assign(node, { id: `seat-${seat}` });
  }

  // Make a seat's spot in the middle, with its card in the trick or else its call.
  function spot(seat, side) {
    const node = make("div", `spot at-${SIDES[side]}`);
    const card = played.get(seat);
    if (played.has(seat)) {
      const face = cardFace(card);
      face.classList.toggle("fresh", card !== null && !lying.includes(card));
      face.classList.toggle("winner", seat === trick.winner);
      node.append(face);
    } else if (picture.calls[seat]) node.append(make("span", "call", ...inked(picture.calls[seat])));
    const count = Object.values(picture.tricks).flatMap(({ cards = [] }) => cards).length;
    const cardTags = tags.filter((tag) => (tag.card ? tag.card === card : tag.seat === seat && tag.played === count));
    if (seat === trick.winner) cardTags.push({ tone: "wins", label: words.wins.replace("{points}", trick.points) });
    if (seat === frame.seat && frame.refused) cardTags.push(frame.refused);
    const labels = cardTags.map((tag) => tappable(tag.onTap, `tag ${tag.tone}`, tag.label));
    if (labels.length) node.append(make("div", "tags", ...labels));
    return Object.assign(node, { id: `spot-${seat}` });
  }

  const focused = element.contains(document.activeElement) && document.activeElement.dataset.card;
  const corners = [make("p", "corner at-left", picture.contract ?? ""), make("p", "corner at-right", picture.corner ?? "")];
  element.classList.add("table");
  element.replaceChildren(make("div", "felt", ...corners, ...seats.map(place), ...seats.map(spot)));
  for (const state of all("[data-phase]")) state.classList.toggle("lit", state.dataset.phase === frame.phase);
  // Someone who plays by keyboard stays in their hand.
  if (focused) {
    const same = element.querySelector(`button[data-card="${focused}"]`);
    (same ?? element.querySelector("button.card"))?.focus({ preventScroll: true });
  }
}
