// Draws a position on a card table, styled by table.css. It knows no rule of the game and no word
// of any language, and text never becomes markup.
//
// drawTable(element, {
//   faces,                        every card's face, from render/faces.py: card_faces()
//   corners: ["Hearts by South", "Trick 1"],         optional: top left and top right
//   seats: [{                     four, in the order of play: bottom, right, top, left
//     seat: "S",                  becomes the ids seat-S (name and hand) and spot-S (its card)
//     name: "South",
//     hand: ["KH", "7S", null],   as they are to lie; null is a card face down
//     // All that follow are optional.
//     dealer: ["D", "Dealer"],    the sign on the dealer's button, and what it stands for
//     turn: true,                 lights the name
//     call: "♥",                  a speech bubble, drawn while the seat has no card in the trick
//     played: "AC",               its card in the trick; null is a card face down
//     fresh: true,                that card has just landed
//     winner: true,               that card takes the trick
//     marks: [{ label: "belot", tone: "belot", onTap }],   tags on that card or call; the tones are
//                                 plain, belot, declaration, lost, mistake, illegal and wins
//     onTap: (card) => {},        makes buttons of the hand's open cards
//     dimmed: ["7S"],             cards that look unplayable; they still answer a tap, to say why
//     raised: ["KH"],             cards that stand out of the hand: a hint, or a choice
//   }],
// })
//
// The table is as wide as `element`, and no taller than the CSS variable --table-height.
// cardFace(faces, card, onTap) is one card, for use anywhere; --u sizes it (it is 12 by 17).
/* exported drawTable */
"use strict";

function make(tag, classes, ...children) {
  const node = document.createElement(tag);
  if (classes) node.className = classes;
  node.append(...children);
  return node;
}

function tappable(onTap, classes, ...children) {
  if (!onTap) return make("span", classes, ...children);
  const button = make("button", classes, ...children);
  button.type = "button";
  button.onclick = onTap;
  return button;
}

// A text's pieces, with its red cards in red.
function inked(text) {
  const parts = text.split(/((?:10|\p{Lu}|\d)?[♥♦])/u);
  return parts.map((part, odd) => (odd % 2 ? make("span", "red", part) : part));
}

function cardFace(faces, card, onTap) {
  if (card === null) return make("span", "card back");
  const { rank, sign, suit, label } = faces[card];
  const index = make("span", "index", rank, make("i", "", sign));
  const tap = onTap && (() => onTap(card));
  const face = tappable(tap, `card ${suit}`, index, make("span", "pip", sign));
  face.dataset.card = card;
  if (!onTap) face.setAttribute("role", "img");
  face.setAttribute("aria-label", label);
  return face;
}

function drawTable(element, { faces, seats, corners = [] }) {
  const sides = ["bottom", "right", "top", "left"];

  function place({ seat, name, hand, dealer, turn, onTap, dimmed = [], raised = [] }, side) {
    const plate = make("div", "plate", make("bdi", "", name));
    if (dealer) {
      plate.append(Object.assign(make("abbr", "dealer", dealer[0]), { title: dealer[1] }));
    }
    const cards = hand.map((card) => {
      const face = cardFace(faces, card, onTap);
      face.classList.toggle("dimmed", dimmed.includes(card));
      face.classList.toggle("raised", raised.includes(card));
      return face;
    });
    const node = make("div", `seat at-${sides[side]}`, plate, make("div", "hand", ...cards));
    node.classList.toggle("acting", Boolean(turn));
    return Object.assign(node, { id: `seat-${seat}` });
  }

  function spot({ seat, call, played, fresh, winner, marks = [] }, side) {
    const node = make("div", `spot at-${sides[side]}`);
    if (played !== undefined) {
      const face = cardFace(faces, played);
      face.classList.toggle("fresh", Boolean(fresh));
      face.classList.toggle("winner", Boolean(winner));
      node.append(face);
    } else if (call) node.append(make("span", "call", ...inked(call)));
    const tags = marks.map(({ label, tone, onTap }) => tappable(onTap, `tag ${tone}`, label));
    if (tags.length) node.append(make("div", "tags", ...tags));
    return Object.assign(node, { id: `spot-${seat}` });
  }

  const focused = element.contains(document.activeElement) && document.activeElement.dataset.card;
  const texts = corners.map((text, side) => make("p", `corner at-${side ? "right" : "left"}`, text));
  element.classList.add("table");
  element.replaceChildren(make("div", "felt", ...texts, ...seats.map(place), ...seats.map(spot)));
  // Someone who plays by keyboard stays in their hand.
  if (focused) {
    const same = element.querySelector(`button[data-card="${focused}"]`);
    (same ?? element.querySelector("button.card"))?.focus({ preventScroll: true });
  }
}
