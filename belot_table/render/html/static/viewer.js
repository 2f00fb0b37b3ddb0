// This script runs the viewer, the page that `belot view` writes. It steps through the frames that Python
// computed (render/html/frame.py), as one seat sees them or with all hands open, and keeps the position in
// the address. It knows no rule of the game, and text never becomes markup. The page has it in one module
// with the scripts that it imports, so that the page is one file.
import { FACES } from "./cards.js";
import { $, all, ALL_HANDS, cardFace, cardText, drawTable, inked, make, pictureOf, tappable } from "./table.js";
import { drawTimeline } from "./timeline.js";

const DATA = JSON.parse($("data").textContent);
const VIEWS = all("[data-view]").map((button) => button.dataset.view);
const SEATS = VIEWS.slice(1);

// After a link that can't be read there is no view and no frame.
let game, view, frame;
// `shown` holds the frames of this game that this view shows. `numbers` maps each event's frame to its number.
let shown, numbers;
// `rows` caches the elements that have been made for this game and view, by the item that each shows.
let rows;
// `diagram` has the deal whose trace is drawn, and the function that shows a moment of it.
let diagram;
// `tracing` says whether the reader wants the listeners' timeline. Until they say, a game with house rules has it.
let tracing;

const seen = (item) => item.seen.includes(view);
const inDeal = (deal) => shown.filter((candidate) => candidate.deal === deal);
const isTracing = () => game.timelines.length > 0 && (tracing ?? game.hasHouseRules);
const forProgrammers = () => $("programmers").checked;
// A sentence with citations comes as a pair: without them, and with them.
const worded = (text) => inked(Array.isArray(text) ? text[Number(forProgrammers())] : text);
const link = (target, classes, ...children) => tappable(() => go(target), classes, ...children);

// The view of all hands knows the whole game. A seat knows it only up to the current frame.
const known = () => (view === ALL_HANDS ? shown : shown.slice(0, shown.indexOf(frame) + 1));

// The next functions move through the game.

function choose(newGame, newView) {
  game = newGame;
  view = newView;
  shown = game.frames.filter(seen);
  numbers = new Map(shown.filter((candidate) => "event" in candidate).map((candidate, number) => [candidate, number]));
  rows = new Map();
  frame = diagram = undefined;
  drawGame();
}

function go(target) {
  if (!target) return;
  frame = target;
  drawFrame();
  measureHeader();
  writeHash();
}

// A wide screen gives the table the height that is left under the header, whose title may wrap.
function measureHeader() {
  document.body.style.setProperty("--main-top", `${document.querySelector("main").offsetTop}px`);
}

// Return the frame at which the game opens. A seat starts with its first cards, since the ruling is yet
// to come.
function opening() {
  if (view === ALL_HANDS) return game.frames[game.opening];
  return shown.find((candidate) => candidate.deal === 0 && candidate.picture.hands?.[view]) ?? shown[0];
}

function switchView(newView) {
  const past = game.frames.slice(0, game.frames.indexOf(frame) + 1);
  choose(game, newView);
  go(past.findLast(seen) ?? opening());
}

// Return the frame that lies one step ahead (`by` is 1) or back (-1), if there is one.
function destination(step, by) {
  if (step === "edge") return inDeal(frame.deal).at(by < 0 ? 0 : -1);
  if (step === "deal") return inDeal(frame.deal + by)[0];
  const here = shown.indexOf(frame);
  const ahead = by < 0 ? shown.slice(0, here).reverse() : shown.slice(here + 1);
  return ahead.find((candidate) => step === "event" || candidate.stop === step);
}

// The next functions write and read the address, such as #game=2&deal=3&seat=E&card=KH. In place of the
// card it may have event=17 or event=end. With listeners=on or listeners=off, it shows or hides their timeline.

function writeHash() {
  if (DATA.inNotebook) return;
  const hash = new URLSearchParams();
  if (DATA.games.length > 1) hash.set("game", DATA.games.indexOf(game) + 1);
  if (game.deals.length > 1) hash.set("deal", frame.deal + 1);
  if (view !== ALL_HANDS) hash.set("seat", view);
  if (frame.card) hash.set("card", frame.card);
  else hash.set("event", numbers.get(frame) ?? "end");
  if (tracing !== undefined) hash.set("listeners", tracing ? "on" : "off");
  // A page that has opened the viewer over itself keeps the position, since a frame has no address.
  if (parent !== window) parent.postMessage(`#${hash}`, "*");
  try {
    history.replaceState(null, "", `#${hash}`);
  } catch {
    // Browsers refuse this in a sandboxed preview, or when a key is held down for long.
  }
}

// Fold a typed word as Python folded the spellings in DATA.forms (render/html/links.py).
function folded(text) {
  return text.normalize("NFKC").toLowerCase().replace(new RegExp(DATA.forms.ignored, "g"), "");
}

function readCard(word) {
  const { ranks, suits, links } = DATA.forms;
  const readings = (joined) =>
    Object.keys(FACES).filter(([rank, suit]) =>
      ranks[rank].some((r) => word.includes(r) && suits[suit].some((s) => joined(r, s))),
    );
  const rankFirst = readings((rank, suit) => links.some((of) => word === rank + of + suit));
  const found = rankFirst.length ? rankFirst : readings((rank, suit) => word === suit + rank);
  return found.length === 1 ? found[0] : undefined;
}

function readSeat(word) {
  if (word === ALL_HANDS) return word;
  return Object.hasOwn(game.seatForms, word) ? game.seatForms[word] : undefined;
}

// Go where the address says, or return the reason why that can't be done.
function follow(hash) {
  const [words, typed] = [new Map(), new Map()];
  const fault = (why, key) => DATA.words[why].replace("{part}", () => typed.get(key));
  for (const [name, value] of hash) {
    const key = folded(name);
    typed.set(key, value ? `${name}=${value}` : name);
    if (words.has(key) || !["game", "deal", "seat", "card", "event", "listeners"].includes(key)) {
      return fault("unread", key);
    }
    // A dash is no part of a word, but it is of a number.
    words.set(key, key === "seat" || key === "card" ? folded(value) : value.trim().toLowerCase());
  }
  const number = (key) => (/^\d+$/.test(words.get(key)) ? Number(words.get(key)) : undefined);
  const card = words.has("card") && readCard(words.get("card"));
  if (card === undefined) return fault("unread", "card");
  if (words.has("game") && !DATA.games[number("game") - 1]) return fault("absent", "game");
  game = DATA.games[(number("game") ?? 1) - 1];
  const seat = readSeat(words.get("seat") ?? ALL_HANDS);
  if (!seat) return fault("unread", "seat");
  if (!["on", "off", undefined].includes(words.get("listeners"))) return fault("unread", "listeners");
  tracing = words.has("listeners") ? words.get("listeners") === "on" : undefined;
  choose(game, seat);
  const deal = inDeal(words.has("deal") ? number("deal") - 1 : 0);
  if (!deal.length) return fault("absent", "deal");
  const key = ["card", "event", "deal"].find((name) => words.has(name));
  const targets = {
    card: () => deal.find((candidate) => [candidate.card, candidate.refused?.card, ...(candidate.loose ?? [])].includes(card)),
    event: () => (words.get("event") === "end" ? deal.at(-1) : [...numbers.keys()][number("event")]),
    deal: () => deal[0],
  };
  const target = key ? targets[key]() : opening();
  if (!target) return fault("absent", key);
  go(target);
}

function readHash(hash) {
  game ??= DATA.games[0];
  const fault = follow(new URLSearchParams(hash.slice(1)));
  if (!fault) return;
  choose(game, null);
  $("bad-link").firstElementChild.textContent = fault;
}

// The next functions draw the page.

// Fill a list with a row for each item. The rows that stay are kept, and with them the keyboard's focus.
function fill(list, items, draw) {
  const nodes = items.map((item) => rows.get(item) ?? rows.set(item, draw(item)).get(item));
  for (const child of [...list.children]) if (!nodes.includes(child)) child.remove();
  nodes.forEach((node, n) => list.children[n] === node || list.insertBefore(node, list.children[n] ?? null));
}

// A tag on a card shows with that card. One on a seat waits for its own frame.
function tagsOfDeal() {
  const frames = inDeal(frame.deal);
  const here = frames.indexOf(frame);
  return frames.flatMap((source, place) =>
    (source.tags ?? [])
      .filter((tag) => seen(tag) && (tag.card || place <= here))
      .map((tag) => ({ ...tag, source, onTap: () => go(source) })),
  );
}

function drawGame() {
  const open = view === ALL_HANDS;
  document.title = $("title").textContent = open ? game.title : game.kind;
  $("rules").replaceChildren(game.rules, ...code(game.setting));
  DATA.games.forEach(({ title, fails }, n) => {
    $("games").options[n].text = open ? (fails ? "✗ " : "") + title : DATA.words.game.replace("{number}", n + 1);
  });
  $("games").selectedIndex = DATA.games.indexOf(game);
  for (const label of all("[data-name]")) label.textContent = game.words.names[label.dataset.name];
  for (const button of all("[data-view]")) {
    button.setAttribute("aria-pressed", button.dataset.view === view);
  }
  const team = ([name, players]) => make("th", "", name, make("small", "", players));
  $("teams").replaceChildren(make("td"), ...game.teams.map(team));
  $("remark").textContent = game.remark;
  $("states").hidden = !forProgrammers() || !game.frames[0].phase;
  $("bad-link").hidden = view !== null;
  $("strip").hidden = view === null || game.deals.length === 1;
  document.querySelector("main").hidden = view === null;
  document.body.classList.toggle("seated", !open);
  document.body.classList.toggle("tracing", isTracing());
  $("tracing").hidden = view === null || !game.timelines.length;
  $("tracing").setAttribute("aria-pressed", isTracing());
}

// Make the lines that show only when the switch "For programmers" is on.
function code(...lines) {
  return forProgrammers() ? lines.filter(Boolean).map((line) => make("code", "", line)) : [];
}

function drawFrame() {
  const past = game.frames.slice(0, game.frames.indexOf(frame) + 1);
  const picture = pictureOf(past.filter(({ deal }) => deal === frame.deal));
  $("stage").classList.toggle("cardless", Boolean(game.deals[frame.deal].cardless));
  drawHeadlines();
  if (game.deals.length > 1) drawStrip(picture);
  drawTable(picture, frame, { words: game.words, view, tags: tagsOfDeal() });
  drawExplanation();
  drawSheet(picture);
  drawAuction(picture.auction ?? []);
  drawTricks(picture);
  if (isTracing()) drawTrace();
  else drawLog();
  for (const button of all("[data-step]")) {
    const target = destination(button.dataset.step, Number(button.dataset.by));
    button.setAttribute("aria-disabled", !target || target === frame);
  }
}

// On a phone, the card and its explanation are below the rulings.
function showStage() {
  if (getComputedStyle($("ruling")).getPropertyValue("--above")) $("stage").scrollIntoView();
}

function drawHeadlines() {
  const sources = new Map(
    known().flatMap((source) =>
      (source.headlines ?? [])
        .filter((head) => seen(head) && (head.everywhere || source.deal === frame.deal))
        .map((head) => [head, source]),
    ),
  );
  const failsFirst = (a, b) => (b.kind === "failure") - (a.kind === "failure");
  fill($("heads"), [...sources.keys()].sort(failsFirst), (head) => {
    const { tone, kind, text, more } = head;
    const follow = () => {
      go(sources.get(head));
      showStage();
    };
    const lines = [make("strong", "", ...worded(text))];
    if (more) lines.push(make("span", "", ...worded(more)));
    return tappable(follow, `head ${tone} is-${kind}`, ...lines);
  });
  for (const [head, source] of sources) rows.get(head).setAttribute("aria-current", source === frame);
  $("no-heads").hidden = sources.size > 0;
}

// Draw the strip of a match's deals. A seat sees a deal's contract and score only once it knows them.
function drawStrip(picture) {
  const deals = game.deals.slice(0, known().at(-1).deal + 1);
  fill($("deals"), deals, (deal) =>
    // The second click of a double one may find the strip changed under it.
    tappable((click) => click.detail < 2 && go(inDeal(game.deals.indexOf(deal))[0]), ""),
  );
  deals.forEach((deal, n) => {
    const over = view === ALL_HANDS || n < frame.deal || picture.scored;
    const contract = over || picture.contract ? deal.contract : DATA.words.bidding;
    const heading = make("small", "", `${deal.name} · `, ...inked(contract));
    rows.get(deal).replaceChildren(heading, over ? deal.score : DATA.words.inPlay);
    if (over && deal.hanging) rows.get(deal).append(make("small", "", deal.hanging));
  });
  pointAt($("deals"), frame.deal);
}

// Show the current frame in the listeners' timeline, which is drawn for one deal at a time.
function drawTrace() {
  const frames = game.frames.filter(({ deal }) => deal === frame.deal);
  if (diagram?.deal !== frame.deal) {
    // The names in the code are English words, so a page in another language shows them only on request.
    const showsCode = DATA.showsCode || forProgrammers();
    const options = { frames, view, words: DATA.timelineWords, details: $("details"), onPick: go, showsCode };
    diagram = { deal: frame.deal, show: drawTimeline($("diagram"), game.timelines[frame.deal], options) };
  }
  diagram.show(frames.indexOf(frame));
}

function toggleTracing() {
  tracing = !isTracing();
  switchView(view);
}

// Draw the plain list of events, which stands in place of the listeners' timeline.
function drawLog() {
  const frames = known().filter(({ deal }) => deal === frame.deal);
  fill($("timeline"), frames, (target) => {
    const tone = target.tone ?? target.notes?.find(seen)?.tone;
    const text = make("span", "text", ...worded(target.text));
    const row = link(target, tone ? `toned ${tone}` : "", ...code(`${numbers.get(target) ?? " "}`), text);
    return make("li", target.stop === "trick" ? "rest" : "", row);
  });
  pointAt($("timeline"), frames.indexOf(frame));
}

// Mark a list's current item, and scroll to it. Only the list scrolls, since scrollIntoView would drag a
// phone's page away from the table. It scrolls no further than it must, so that an item stays under the
// pointer that chose it.
function pointAt(list, place) {
  [...list.children].forEach((item, n) => item.setAttribute("aria-current", n === place));
  const { offsetTop, offsetLeft, offsetHeight, offsetWidth } = list.children[place];
  const within = (scroll, start, size, room) => Math.min(start, Math.max(scroll, start + size - room));
  list.scrollTop = within(list.scrollTop, offsetTop, offsetHeight, list.clientHeight);
  list.scrollLeft = within(list.scrollLeft, offsetLeft, offsetWidth, list.clientWidth);
}

function drawExplanation() {
  const note = ({ tone, ruling, causes = [], code: details = [] }) => {
    const rest = causes.map((cause) => make("p", "", ...worded(cause)));
    return make("div", `note ${tone}`, make("strong", "", ...worded(ruling)), ...rest, ...code(...details));
  };
  $("now").replaceChildren(...worded(frame.text), ...code(frame.event));
  $("loose").replaceChildren(...(frame.loose ?? []).map((card) => cardFace(card)));
  $("notes").replaceChildren(...(frame.notes ?? []).filter(seen).map(note));
}

function drawRecord(body, lines) {
  body.replaceChildren(...lines);
  body.closest(".panel").hidden = !lines.length;
}

function drawAuction(calls) {
  const lines = [];
  for (let start = 0; start < calls.length; start += SEATS.length) {
    const round = calls.slice(start, start + SEATS.length);
    lines.push(make("tr", "", ...round.map((call) => make("td", "", ...inked(call)))));
  }
  drawRecord($("auction"), lines);
}

// Make a card's button in the list of tricks. `facts` says whether the card led or won its trick.
function chip(card, facts) {
  if (card === null) return "?";
  const tags = tagsOfDeal().filter((tag) => tag.card === card);
  const target = tags[0]?.source ?? inDeal(frame.deal).find((candidate) => candidate.card === card);
  const dots = make("span", "dots", ...tags.map((tag) => make("i", tag.tone)));
  const button = link(target, ["chip", ...facts].join(" "), ...inked(cardText(card)), dots);
  button.title = [...facts.map((fact) => DATA.words[fact]), ...tags.map((tag) => tag.label)].join(", ");
  return button;
}

function drawTricks(picture) {
  const lines = [];
  for (const [row, { cards = [], numbered, winner, points, loose }] of Object.entries(picture.tricks)) {
    let cells = SEATS.map(() => make("td"));
    cards.forEach(([seat, card], turn) => {
      const facts = [turn === 0 && "led", seat === winner && "won"].filter(Boolean);
      cells[SEATS.indexOf(seat)].append(chip(card, facts));
    });
    if (loose) cells = [Object.assign(make("td", "", ...inked(loose)), { colSpan: SEATS.length })];
    lines.push(make("tr", "", make("th", "", numbered ? row : "?"), ...cells, make("td", "", points ?? "")));
  }
  drawRecord($("tricks"), lines);
}

function drawSheet({ sheet, open_sheet: more = [], sums = [], scored }) {
  const row = ([label, ...figures]) =>
    make("tr", "", make("th", "", label), ...figures.map((figure) => make("td", "", figure)));
  $("sheet").replaceChildren(...[...sheet, ...(view === ALL_HANDS ? more : [])].map(row));
  $("sheet").classList.toggle("scored", Boolean(scored));
  // At the scoring itself, the explanation has just said the same.
  const lines = frame.picture.scored ? [] : sums;
  $("sums").replaceChildren(...lines.map((line) => make("p", "", ...worded(line))));
}

// The rest sets up the controls. Letters go by their place on the keyboard, so a Cyrillic layout works too.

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
  if (!frame || press.ctrlKey || press.altKey || press.metaKey || press.target === $("games")) return;
  const [step, by] = KEYS[press.key] ?? KEYS[press.code] ?? [];
  if (step) go(destination(press.shiftKey && step === "event" ? "card" : step, by));
  else if (press.code === "KeyV") switchView(VIEWS[(VIEWS.indexOf(view) + 1) % VIEWS.length]);
  else if (press.code === "KeyL") toggleTracing();
  else return;
  press.preventDefault();
});
addEventListener("resize", measureHeader);
addEventListener("hashchange", () => readHash(location.hash));
addEventListener("message", ({ source, data }) => {
  if (DATA.inNotebook || source !== parent || !/^#/.test(data)) return;
  readHash(data);
  showStage();
});
for (const button of all("[data-step]")) {
  button.onclick = () => go(destination(button.dataset.step, Number(button.dataset.by)));
}
for (const button of all("[data-view]")) {
  button.onclick = () => switchView(button.dataset.view);
}
$("tracing").onclick = toggleTracing;
$("programmers").onchange = () => switchView(view);
$("games").onchange = () => {
  choose(DATA.games[$("games").selectedIndex], view);
  go(opening());
};

readHash(location.hash);
