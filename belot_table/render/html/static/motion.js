// This script moves the cards on the Play and Watch pages: it deals them, flies them to the table, and sweeps
// a trick to its winner's pile. table.js draws each position at rest, and this script only animates the way
// there. Nothing moves for a reader who prefers reduced motion.
import { all } from "./table.js";

export const SPEED = "belot-speed";
const PACES = { slow: 1.7, normal: 1, fast: 0.45 };
const [FLIGHT, BETWEEN_DEALT_CARDS] = [280, 28];

// Return a time in milliseconds, as it is at the speed that the reader has chosen.
export const paced = (time) => time * (PACES[localStorage.getItem(SPEED)] ?? 1);
const mayMove = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

function centreOf(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return { x: x + width / 2 + scrollX, y: y + height / 2 + scrollY };
}

function shiftTo(place, node) {
  const here = centreOf(node);
  return `translate(${place.x - here.x}px, ${place.y - here.y}px)`;
}

function flyFrom(place, card, { dealt } = {}) {
  const start = { transform: shiftTo(place, card), opacity: dealt === undefined ? 1 : 0 };
  const timing = { duration: paced(FLIGHT), delay: paced(BETWEEN_DEALT_CARDS * (dealt ?? 0)), easing: "ease-out", fill: "backwards" };
  card.animate([start, { transform: "none", opacity: 1 }], timing);
}

// Note where the face-up cards are. Return a function to call once the table is drawn anew.
export function followCards(table) {
  if (!mayMove()) return () => {};
  const before = new Map(all("[data-card]", table).map((card) => [card.dataset.card, centreOf(card)]));
  const wasLying = all(".spot [data-card]", table).map((card) => card.dataset.card);
  return () => {
    for (const card of all(".spot [data-card]", table).filter(({ dataset }) => !wasLying.includes(dataset.card))) {
      const seat = table.querySelector(card.closest(".spot").id.replace("spot", "#seat"));
      flyFrom(before.get(card.dataset.card) ?? centreOf(seat), card);
    }
    const held = all(".hand [data-card]", table);
    const dealt = held.filter(({ dataset }) => !before.has(dataset.card));
    for (const card of held) if (!dealt.includes(card)) flyFrom(before.get(card.dataset.card), card);
    // Each hidden hand gets as many cards as the player's own.
    const backs = all(".hand", table).map((hand) => (dealt.length ? all(".back", hand).slice(-dealt.length) : []));
    [dealt, ...backs].forEach((cards, seat) => cards.forEach((card, n) => flyFrom(centreOf(table), card, { dealt: 4 * n + seat })));
  };
}

// Take the finished trick off the table. With `atOnce`, it does not move there.
export function sweep(table, atOnce) {
  const spots = all(".spot", table);
  const pile = table.querySelector(`${table.querySelector(".spot:has(.winner)")?.id.replace("spot", "#seat")} .pile`);
  for (const spot of spots) {
    if (atOnce || !pile || !mayMove()) spot.replaceChildren();
    else {
      const end = { transform: `${shiftTo(centreOf(pile), spot)} scale(0.2)`, opacity: 0.3 };
      spot.animate([{}, end], { duration: paced(FLIGHT), easing: "ease-in" }).onfinish = () => spot.replaceChildren();
    }
  }
}
