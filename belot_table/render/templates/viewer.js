// Draws the frames that Python computed. It knows no rule of the game, and text never becomes markup.
"use strict";

const $ = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

const DATA = JSON.parse($("data").textContent);
const SEATS = Object.keys(DATA.handSeen);
const VIEWS = all("[data-view]").map((button) => button.dataset.view);
const ALL_HANDS = VIEWS[0];

let game, view, frame;
// The frames of this game that this view shows, and the number of each event among them.
let shown, numbers;

const seen = (item) => item.seen.includes(view);
const inDeal = (deal) => shown.filter((each) => each.deal === deal);

function make(tag, classes, ...children) {
  const node = document.createElement(tag);
  if (classes) node.className = classes;
  node.append(...children);
  return node;
}

function link(target, classes, ...children) {
  const button = make("button", classes, ...children);
  button.type = "button";
  button.onclick = () => go(target);
  return button;
}

// Moving

function choose(newGame, newView) {
  game = newGame;
  view = newView;
  shown = game.frames.filter(seen);
  numbers = new Map(shown.filter((each) => each.event).map((each, number) => [each, number]));
  frame = undefined;
  drawGame();
}

function go(target) {
  if (!target) return;
  const sameDeal = frame?.deal === target.deal;
  frame = target;
  if (!sameDeal) drawTimeline();
  drawFrame();
  writeHash();
}

function switchView(newView) {
  const past = game.frames.slice(0, game.frames.indexOf(frame) + 1);
  choose(game, newView);
  go(past.findLast(seen));
}

function destination(step, by) {
  if (step === "edge") return inDeal(frame.deal).at(by < 0 ? 0 : -1);
  if (step === "deal") return inDeal(frame.deal + by)[0];
  const here = shown.indexOf(frame);
  const ahead = by < 0 ? shown.slice(0, here).reverse() : shown.slice(here + 1);
  return ahead.find((each) => step === "event" || each.stop === step);
}

// The address: #game=2&deal=3&seat=E&card=KH, or event=17, or event=end

function writeHash() {
  if (DATA.inNotebook) return;
  const hash = new URLSearchParams();
  if (DATA.games.length > 1) hash.set("game", DATA.games.indexOf(game) + 1);
  if (game.deals.length > 1) hash.set("deal", frame.deal + 1);
  if (view !== ALL_HANDS) hash.set("seat", view);
  if (frame.card) hash.set("card", frame.card);
  else hash.set("event", numbers.get(frame) ?? "end");
  try {
    history.replaceState(null, "", `#${hash}`);
  } catch {
    // Browsers refuse this in a sandboxed preview, or when a key is held down for long.
  }
}

function readHash() {
  const hash = new URLSearchParams(location.hash.slice(1));
  const seat = hash.get("seat")?.toUpperCase();
  choose(DATA.games[hash.get("game") - 1] ?? DATA.games[0], VIEWS.includes(seat) ? seat : ALL_HANDS);
  const deal = inDeal(game.deals[hash.get("deal") - 1] ? hash.get("deal") - 1 : 0);
  const card = hash.get("card")?.toUpperCase();
  const event = hash.get("event");
  go(
    deal.find((each) => card && each.card === card) ??
      shown.find((each) => each.event && String(numbers.get(each)) === event) ??
      (DATA.inNotebook ? shown.at(-1) : deal.at(event === "end" ? -1 : 0)),
  );
}

// Drawing

function inked(text) {
  return text.split(/(\w*[♥♦])/).map((part, odd) => (odd % 2 ? make("span", "red", part) : part));
}

function cardFace(card) {
  const [rank, sign, suit] = DATA.faces[card];
  const index = make("span", "index", rank, make("i", "", sign));
  const face = make("div", `card ${suit}`, index, make("span", "pip", sign));
  face.dataset.card = card;
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", `${rank} of ${suit}`);
  return face;
}

function marksOn(card) {
  return inDeal(frame.deal).flatMap((source) =>
    (source.marks ?? [])
      .filter((mark) => mark.card === card && seen(mark))
      .map((mark) => ({ ...mark, source })),
  );
}

function drawGame() {
  document.title = $("title").textContent = game.title;
  $("rules").textContent = game.rules;
  for (const seat of SEATS) {
    for (const label of all(`[data-head=${seat}], [data-view=${seat}], #seat-${seat} .plate`)) {
      label.firstChild.textContent = game.names[seat];
    }
  }
  $("games").selectedIndex = DATA.games.indexOf(game);
  for (const button of all("[data-view]")) {
    button.setAttribute("aria-pressed", button.dataset.view === view);
  }
  const alerts = game.alerts.filter(seen);
  $("alerts").replaceChildren(...alerts.map(({ head, lines }) => note("illegal", [head, ...lines])));
  $("deals").hidden = game.deals.length === 1;
  $("deals").replaceChildren(
    ...game.deals.map(([contract, score], deal) =>
      link(inDeal(deal)[0], "", make("small", "", `${deal + 1} · `, ...inked(contract)), score),
    ),
  );
}

function note(tone, [ruling, ...causes]) {
  const rest = causes.map((cause) => make("p", "", ...inked(cause)));
  return make("div", `note ${tone}`, make("strong", "", ...inked(ruling)), ...rest);
}

function drawTimeline() {
  const rows = inDeal(frame.deal).map((each) => {
    const tone = each.tone ?? each.notes?.find(seen)?.tone;
    const number = make("span", "number", String(numbers.get(each) ?? ""));
    const row = link(each, tone ? `toned ${tone}` : "", number, make("span", "", ...inked(each.text)));
    return make("li", each.stop === "trick" ? "rest" : "", row);
  });
  $("timeline").replaceChildren(...rows);
}

function drawFrame() {
  const past = game.frames.slice(0, game.frames.indexOf(frame) + 1);
  const changes = past.filter((each) => each.deal === frame.deal).map((each) => each.set);
  const table = Object.assign({}, ...changes);
  drawTable(table);
  drawAuction(table.auction ?? []);
  drawTricks(table);
  drawSheet(table);
  $("now").replaceChildren(...inked(frame.text), make("code", "", frame.event ?? ""));
  const notes = (frame.notes ?? []).filter(seen);
  $("notes").replaceChildren(...notes.map(({ tone, lines }) => note(tone, lines)));
  for (const state of all("[data-phase]")) {
    state.classList.toggle("lit", state.dataset.phase === frame.phase);
  }
  for (const button of all("[data-step]")) {
    const target = destination(button.dataset.step, Number(button.dataset.by));
    button.setAttribute("aria-disabled", !target || target === frame);
  }
  pointAt($("deals"), frame.deal);
  pointAt($("timeline"), inDeal(frame.deal).indexOf(frame));
}

// Scrolls the list alone: scrollIntoView would drag a phone's page away from the table.
function pointAt(list, place) {
  [...list.children].forEach((item, n) => item.setAttribute("aria-current", n === place));
  const item = list.children[place];
  list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
  list.scrollLeft = item.offsetLeft - (list.clientWidth - item.offsetWidth) / 2;
}

function drawTable(table) {
  const trick = table[`trick${table.trick}`] ?? { cards: [] };
  $("contract").textContent = table.contract ?? "";
  $("trick-number").textContent = table.trick ? `Trick ${table.trick}` : "";
  for (const seat of SEATS) {
    const place = $(`seat-${seat}`);
    const draw = DATA.handSeen[seat].includes(view) ? cardFace : () => make("div", "card back");
    place.querySelector(".hand").replaceChildren(...(table[`hand${seat}`] ?? []).map(draw));
    place.querySelector(".dealer").hidden = table.dealer !== seat;
    place.classList.toggle("acting", frame.seat === seat);
    const call = table[`call${seat}`];
    $(`spot-${seat}`).replaceChildren(call ? make("span", "call", ...inked(call)) : "");
  }
  for (const [seat, card] of trick.cards) {
    const face = cardFace(card);
    const tags = marksOn(card).map((mark) => link(mark.source, `tag ${mark.tone}`, mark.label));
    face.classList.toggle("fresh", card === frame.card);
    face.classList.toggle("winner", seat === trick.winner);
    if (seat === trick.winner) tags.push(make("span", "tag wins", `wins ${trick.points}`));
    $(`spot-${seat}`).replaceChildren(face, make("div", "tags", ...tags));
  }
}

function drawAuction(calls) {
  const rows = [];
  for (let start = 0; start < calls.length; start += SEATS.length) {
    const round = calls.slice(start, start + SEATS.length);
    rows.push(make("tr", "", ...round.map((call) => make("td", "", ...inked(call)))));
  }
  $("auction").replaceChildren(...rows);
}

function drawTricks(table) {
  const rows = [];
  for (let number = 1; table[`trick${number}`]; number++) {
    const { cards, winner, points } = table[`trick${number}`];
    const cells = SEATS.map(() => make("td"));
    cards.forEach(([seat, card], turn) => {
      const [rank, sign] = DATA.faces[card];
      const marks = marksOn(card);
      const target = marks[0]?.source ?? inDeal(frame.deal).find((each) => each.card === card);
      const dots = marks.map((mark) => make("i", mark.tone));
      const chip = link(target, "chip", ...inked(rank + sign), make("span", "dots", ...dots));
      const facts = [turn === 0 && "led", seat === winner && "won"].filter(Boolean);
      chip.classList.add(...facts);
      chip.title = [...facts, ...marks.map((mark) => mark.label)].join(", ");
      cells[SEATS.indexOf(seat)].append(chip);
    });
    rows.push(make("tr", "", make("th", "", number), ...cells, make("td", "", points ?? "")));
  }
  $("tricks").replaceChildren(...rows);
}

function drawSheet({ sheet, sums }) {
  const row = ([label, ...figures]) =>
    make("tr", "", make("th", "", label), ...figures.map((figure) => make("td", "", figure)));
  $("sheet").replaceChildren(...sheet.map(row));
  $("sums").replaceChildren(...sums.map((line) => make("p", "", line)));
}

// Controls. Letters go by their place on the keyboard, so a Cyrillic layout works too.

const KEYS = {
  ArrowLeft: ["event", -1],
  ArrowRight: ["event", 1],
  ArrowUp: ["trick", -1],
  ArrowDown: ["trick", 1],
  Home: ["edge", -1],
  End: ["edge", 1],
  BracketLeft: ["deal", -1],
  BracketRight: ["deal", 1],
};

addEventListener("keydown", (press) => {
  if (press.ctrlKey || press.altKey || press.metaKey || press.target === $("games")) return;
  const [step, by] = KEYS[press.key] ?? KEYS[press.code] ?? [];
  if (step) go(destination(press.shiftKey && step === "event" ? "card" : step, by));
  else if (press.code === "KeyV") switchView(VIEWS[(VIEWS.indexOf(view) + 1) % VIEWS.length]);
  else return;
  press.preventDefault();
});
addEventListener("hashchange", readHash);
for (const button of all("[data-step]")) {
  button.onclick = () => go(destination(button.dataset.step, Number(button.dataset.by)));
}
for (const button of all("[data-view]")) {
  button.onclick = () => switchView(button.dataset.view);
}
$("games").onchange = () => {
  choose(DATA.games[$("games").selectedIndex], view);
  go(shown[0]);
};

readHash();
