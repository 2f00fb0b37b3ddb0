// This script holds what Sheet, Ask, Play and Watch share: posting a form, showing the answer, guarding
// against double taps, and moving by the arrow keys. The server makes every ruling and every sentence.
// It answers with HTML, in which each element with data-part replaces the content of the page's element
// that has the same id. The element #trouble shows failures, and holds their messages as data.
import { followCards, paced, sweep } from "./motion.js";
import { $, all, cardFace, drawTable, pictureOf } from "./table.js";

const RETRY = 1500;
export const DOUBLE_TAP = 400;
const lastTaps = new Map();
let queue = Promise.resolve();

// All requests go through `server.fetch`. The static site replaces it with a call to its worker.
export const server = { fetch: (...request) => fetch(...request) };

// Run `work` after all earlier work, so that requests go one at a time, in the order of the taps.
export function inTurn(work) {
  queue = queue.then(work).catch(console.error);
  return queue;
}

export function fieldsOf(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.set(button.name, button.value);
  return fields;
}

// Tell whether a request is within the server's limit. Fields are sent in ASCII, so their length is their size.
export const fits = (body) => (body instanceof Blob ? body.size : String(body).length) <= $("trouble").dataset.mostBytes;

// Tell whether a tap follows another of its kind so closely that the finger only bounced.
export function isSecondTap(kind, { timeStamp }) {
  const last = lastTaps.get(kind) ?? -Infinity;
  lastTaps.set(kind, timeStamp);
  return timeStamp - last < DOUBLE_TAP;
}

// Store a text in the browser. Return false, and say so on the page, if there is no room for it.
export function store(storage, key, text) {
  try {
    storage.setItem(key, text);
    return true;
  } catch {
    $("trouble").textContent = $("trouble").dataset.notStored;
    return false;
  }
}

// Store a text that is only a convenience. If there is no room for it, drop it, so that no stale one is left.
export function remember(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch {
    localStorage.removeItem(key);
  }
}

export const parsed = (html) => new DOMParser().parseFromString(`<body>${html}`, "text/html");

// Return the answer's text and headers, or null once the page says why there is no answer. While the
// server is silent the request waits, and with it each later tap.
export async function request(address, body) {
  const trouble = $("trouble");
  if (!fits(body)) {
    trouble.textContent = trouble.dataset.tooBig;
    return null;
  }
  while (trouble.isConnected) {
    try {
      const response = await server.fetch(address, { method: "POST", body });
      const text = await response.text();
      trouble.textContent = response.ok ? "" : (parsed(text).getElementById("message")?.textContent ?? trouble.dataset.tooBig);
      return response.ok && trouble.isConnected ? { text, headers: response.headers } : null;
    } catch {
      trouble.textContent = trouble.dataset.silent;
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }
  return null;
}

// Post a request, and return the answer as a document, or null if there is none.
export async function post(address, body) {
  const answer = await request(address, body);
  return answer && parsed(answer.text);
}

// Save the answer as a file. A form that the browser sent would leave the page if the server is silent.
export async function download(address, body) {
  const answer = await request(address, body);
  if (answer) save(answer.headers.get("Content-Disposition").split("filename=")[1], answer.text);
}

export function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Put each part of an answer in its place. A part that has not changed is left alone, unless it has
// data-part="always".
export function show(answer) {
  const focused = document.activeElement;
  // What the reader has unfolded stays open.
  for (const { id } of all("details[id][open]")) answer.getElementById(id)?.setAttribute("open", "");
  for (const part of all("[data-part]", answer)) {
    const place = $(part.id);
    // An outer part has already brought this one in.
    if (!place || place === part) continue;
    // A button that is replaced while it is pressed would lose its click.
    const same = place.innerHTML === part.innerHTML && part.dataset.part !== "always";
    if (!same) place.replaceChildren(...part.childNodes);
  }
  const table = answer.getElementById("table");
  if (table) $("table").dataset.table = table.dataset.table;
  for (const { dataset } of all("[data-fill]", answer)) fill(JSON.parse(dataset.fill));
  draw();
  // Someone who uses the keyboard keeps their place.
  if (!focused.isConnected && document.activeElement === document.body) {
    const next = $(focused.id) ?? all("[data-home]")[0] ?? all("#table button.card")[0];
    next?.focus({ preventScroll: true });
  }
}

function fill(fields) {
  const { elements } = all("main form")[0];
  for (const [name, value] of Object.entries(fields)) elements[name].value = value;
}

// Light the button of the set of rules, such as arena, that the form's fields now match.
function markProfile() {
  for (const button of all("[data-profile]")) {
    const fields = Object.entries(JSON.parse(button.dataset.profile));
    const same = fields.every(([name, value]) => button.form.elements[name].value === value);
    button.setAttribute("aria-pressed", same);
  }
}

// `swept` is the table whose finished trick has been taken off, and `sweeping` the timer that will do so.
let drawn, swept, sweeping;

// Draw the card table from the frame in its data-table, unless it shows that frame already.
export function draw() {
  markProfile();
  for (const row of all("[data-cards]:empty")) row.append(...row.dataset.cards.split(" ").map((card) => cardFace(card)));
  const element = $("table");
  if (!element) return;
  const raised = all("[data-raise]").map((hint) => hint.dataset.raise);
  const picture = element.dataset.table + raised;
  if (picture === drawn && element.firstChild) return;
  drawn = picture;
  const { frame, view, dimmed, sweepAfter } = JSON.parse(element.dataset.table);
  const onTap = (card) => element.dispatchEvent(new CustomEvent("card", { detail: card }));
  const playable = dimmed && { onTap, dimmed, raised };
  const words = JSON.parse(document.body.dataset.words);
  const moveCards = $("game") && followCards(element);
  drawTable(pictureOf([frame]), frame, { words, view, tags: frame.tags, ...playable });
  clearTimeout(sweeping);
  if (sweepAfter && swept === element.dataset.table) sweep(element, true);
  else if (sweepAfter) {
    sweeping = setTimeout(() => {
      swept = element.dataset.table;
      sweep(element);
    }, paced(sweepAfter));
  }
  moveCards?.();
}

const FINGER_WIDTH = 20;
let movingTap;

// A tap that adds or removes a row moves the page, so the second half of a double tap may land on
// another control.
function landsOnMovedPage(click, button) {
  const last = movingTap;
  movingTap = click.detail && button?.matches("[data-single-tap], #sheet [name=do]") ? { click, button } : null;
  if (!last || !click.detail || (button && button.id === last.button.id)) return false;
  const distance = Math.hypot(click.clientX - last.click.clientX, click.clientY - last.click.clientY);
  return click.timeStamp - last.click.timeStamp < DOUBLE_TAP && distance < FINGER_WIDTH;
}

addEventListener("change", markProfile);
addEventListener(
  "click",
  (click) => {
    const button = click.target.closest("button");
    const { profile, singleTap, confirm: question } = button?.dataset ?? {};
    // Buttons that take each other's place share a name in data-single-tap.
    const isRepeat = singleTap !== undefined && isSecondTap(singleTap || button.id, click);
    if (landsOnMovedPage(click, button) || isRepeat || (question && !confirm(question))) {
      click.preventDefault();
      click.stopPropagation();
    } else if (profile) {
      fill(JSON.parse(profile));
      click.target.form.dispatchEvent(new Event("change", { bubbles: true }));
    }
  },
  { capture: true },
);

// The arrow keys move within a hand, a row of buttons or the deck.
addEventListener("keydown", (press) => {
  const group = press.target.closest?.("[data-arrows], .hand");
  if (!group || press.altKey || press.ctrlKey || press.metaKey) return;
  const row = Number(group.dataset.arrows) || 1;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[press.key];
  if (!step) return;
  const buttons = all("button", group);
  buttons.at((buttons.indexOf(press.target) + step) % buttons.length).focus();
  press.preventDefault();
});

// Left alone, Enter in a field would press the form's first button.
addEventListener("keydown", (press) => {
  if (press.key === "Enter" && press.target.matches("form[id] input:not([type=file])")) press.preventDefault();
});
