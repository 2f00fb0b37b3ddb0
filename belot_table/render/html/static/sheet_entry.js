// This script runs the Sheet page's form for one deal (templates/sheet_entry.html): its keypad, and the copy
// of a half-typed deal that the browser keeps. It needs no server. The only sums that it does are to take a
// figure from a whole that Python has given, as a hint.
import { remember } from "./page.js";
import { $, all } from "./table.js";

const DRAFT = "belot-sheet-entry";
const MAIN_FIGURES = { totals: "cards", written: "written", penalty: "penalty" };
// The keypad types into the field of this name. While `replaces` is true, a digit replaces what is there.
let aimed, replaces;

const inputs = () => all("#entry input");
const field = (name) => $("sheet").elements[name];
const isTick = (input) => ["radio", "checkbox"].includes(input.type);
const dealInputs = () => inputs().filter((input) => input.name !== "kind");
const mainFigure = (team) => field(`${MAIN_FIGURES[field("kind").value]}_${team}`);
const teams = () => all("#entry [data-team]").map((column) => column.dataset.team);
const aimedTeam = () => field(aimed).closest("[data-team]")?.dataset.team ?? teams()[0];
const otherTeam = (team) => teams().find((other) => other !== team);
const numberIn = (input) => (/^\d+$/.test(input.value) ? Number(input.value) : null);

export const isEntryBlank = () => dealInputs().every((input) => (isTick(input) ? !input.checked : !input.value || input.dataset.usual));

// Make the form ready for the next deal, in the same mode.
export function clearEntry() {
  for (const input of dealInputs()) {
    if (isTick(input)) input.checked = false;
    else input.value = input.dataset.usual ?? "";
  }
  resetEntry();
}

// Take up the form as it now is. Call this after the server has drawn it anew.
export function resetEntry() {
  const filled = teams().find((team) => mainFigure(team).value);
  aimed = mainFigure(filled ?? (field("declarer").value || teams()[0])).name;
  replaces = true;
  showEntry();
}

// Return the team whose figure the suggestions start from: the one in hand, or else the one that has one.
function suggestingTeam() {
  return [aimedTeam(), otherTeam(aimedTeam())].find((team) => numberIn(field(`written_${team}`)) !== null);
}

function suggestedBy(key) {
  const team = suggestingTeam();
  return team && { team: otherTeam(team), points: Math.max(0, key.dataset.pot - numberIn(field(`written_${team}`))) };
}

// Show all that follows from the fields, and keep a copy of them.
function showEntry() {
  for (const input of inputs()) input.classList.toggle("aimed", input.name === aimed);
  const whole = JSON.parse($("entry").dataset.cardPoints)[field("contract").value];
  for (const team of teams()) {
    const [box, others] = [field(`cards_${team}`), numberIn(field(`cards_${otherTeam(team)}`))];
    const isCounted = others !== null && others <= whole;
    box.placeholder = isCounted ? whole - others : box.dataset.hint;
    box.classList.toggle("counted", isCounted);
  }
  for (const key of all("#entry [data-pot]")) {
    const suggested = suggestedBy(key);
    key.firstElementChild.textContent = suggested ? `${$(`called-figure-${suggested.team}`).textContent} ${suggested.points}` : "…";
    key.setAttribute("aria-disabled", !suggested);
  }
  $("correcting").textContent = field("heading").value;
  $("correction").hidden = $("cancel").hidden = !(field("place").value || field("tap").value);
  const given = inputs().filter((input) => !isTick(input) || input.checked);
  remember(DRAFT, new URLSearchParams(given.map(({ name, value }) => [name, value])));
}

function restoreDraft() {
  const draft = new URLSearchParams(localStorage.getItem(DRAFT) ?? "");
  for (const input of inputs().filter(({ name }) => draft.has(name))) {
    if (isTick(input)) input.checked = draft.get(input.name) === input.value;
    else input.value = draft.get(input.name);
  }
}

function pressKey(key) {
  const box = field(aimed);
  const { digit, add, pot } = key.dataset;
  if (digit) box.value = ((replaces ? "" : box.value) + digit).slice(0, box.maxLength);
  if (digit || ["erase", "negate"].includes(key.id)) replaces = false;
  // The server adds up a field such as 50+20, and Erase takes away a whole term of it.
  if (key.id === "erase") box.value = box.value.replace(/\+\d*$|.$/, "");
  if (key.id === "negate") box.value = `-${box.value.trim()}`.replace(/^-[-−–]/, "");
  if (add) {
    const sum = field(`${add}_${aimedTeam()}`);
    sum.value = [sum.value.trim(), key.value].filter(Boolean).join("+");
  }
  const suggested = pot && suggestedBy(key);
  if (suggested) field(`written_${suggested.team}`).value = suggested.points;
  showEntry();
}

function changed(input) {
  if (input.type === "checkbox") {
    for (const other of inputs().filter(({ name }) => name === input.name)) other.checked &&= other === input;
  }
  if (["kind", "declarer"].includes(input.name)) resetEntry();
  else showEntry();
}

export function startEntry(form) {
  form.addEventListener("click", ({ target }) => {
    const key = target.closest(".keypad [type=button]");
    if (key) pressKey(key);
  });
  form.addEventListener("focusin", ({ target }) => {
    if (!target.matches("#entry [inputmode]")) return;
    [aimed, replaces] = [target.name, true];
    showEntry();
  });
  form.addEventListener("input", ({ target }) => target.closest("#entry") && changed(target));
  restoreDraft();
  resetEntry();
  replaces = false;
}
