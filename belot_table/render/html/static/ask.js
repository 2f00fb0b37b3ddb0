// This script runs the Ask page, where a player enters a disputed deal and gets its ruling. It sends
// each tap to the server (web/server/ask.py), asks for the ruling after each change, and handles Undo,
// Redo, files and links. The form holds all that is entered, and the browser keeps a copy for a later
// visit.
import { download, fieldsOf, fits, inTurn, post, show, store } from "./page.js";
import { $, all } from "./table.js";
import { openViewer } from "./viewer_dialog.js";

const [KEPT, KEPT_TAPS] = ["belot-ask", "belot-ask-taps"];
const MOST_STEPS = 200;
const LONGEST_LINK = 8000;
// These fields say nothing about the deal, so a change to them is no step for Undo.
const NOT_FACTS = ["aimed", "chosen", "read", "read_from", "page_rules"];
// `changes` counts the changes to the form, and `isRuling` is true while a ruling is on its way.
let form, changes, isRuling;
// `steps` holds the form's fields after each step, for Undo. `undone` holds the steps for Redo.
let steps, undone;
// `restoring` holds the fields with which the server is to draw the form anew. Until it has, they
// stand for the form.
let restoring;
// `taps` holds the taps that the server has not answered. Each is a button's name and value, a field's
// id and new state, or empty if it only has the table redrawn.
let taps;

// Return the form's fields. A pasted text past the limit is neither sent nor kept, and never cut short.
// Unless `inPlace` replaces it, the server gets just enough to refuse it in its own words, and the rest
// of the form goes on working.
function fields(button, inPlace) {
  const [given, most] = [fieldsOf(form, button), Number(form.closest("main").dataset.mostText)];
  if ([...given.get("text").slice(0, 2 * most + 1)].length > most) given.set("text", inPlace ?? "x".repeat(most + 1));
  return given;
}

const facts = (step) => String([...new URLSearchParams(step)].filter(([name, value]) => value && !NOT_FACTS.includes(name)));

// Store the form in the browser, and return whether that worked. Each change of a fact is a step that
// Undo takes back. What the server fills in is part of that step, and is stored with `isStep` false.
function storeForm(isStep) {
  const kept = restoring ?? fields(null, "");
  if (!fits(kept)) return false;
  if (!isStep || facts(kept) === facts(steps.at(-1))) steps.pop();
  else undone = [];
  steps = [...steps.slice(-MOST_STEPS), String(kept)];
  return storeLastStep();
}

function storeLastStep() {
  const storeIn = (storage) => store(storage, KEPT, steps.at(-1)) && store(storage, KEPT_TAPS, JSON.stringify(taps));
  return [sessionStorage, localStorage].every(storeIn);
}

// Ask for the ruling and show it. A ruling can take a second, so taps don't wait for it, and one that is
// out of date is dropped. On the static site the player may leave the page meanwhile, which takes
// `thisForm` out of the document.
async function updateRuling() {
  const thisForm = form;
  storeForm(true);
  changes += 1;
  thisForm.setAttribute("aria-busy", true);
  if (isRuling || restoring) return;
  isRuling = true;
  let asked, answer;
  do {
    asked = changes;
    answer = await post("/ask/ruling", fields());
    if (!thisForm.isConnected) return;
  } while (asked !== changes);
  isRuling = false;
  if (!answer || restoring) return;
  show(answer);
  storeForm(false);
  thisForm.setAttribute("aria-busy", taps.length > 0);
  if ($("error-rules").textContent) $("error-rules").closest("details").open = true;
}

// Store what waits, and then have the server draw the form and take the taps. Return whether it is stored.
function catchUp() {
  const thisForm = form;
  thisForm.setAttribute("aria-busy", true);
  inTurn(async () => {
    while (thisForm.isConnected && (restoring || taps.length)) {
      const next = restoring ?? taps[0];
      const answer = await (restoring ? post("/ask/restore", restoring) : post("/ask/edit", fieldsWith(next)));
      // Undo, or typing, may have overtaken the request.
      if (thisForm.isConnected && next === (restoring ?? taps[0])) (restoring ? restored : edited)(answer);
    }
  });
  return storeForm(true);
}

// The answer to an earlier tap may have replaced a changed field, so its state is put in again.
function fieldsWith({ id, state, ...button }) {
  if (id && $(id)) Object.assign($(id), state);
  return fields(button);
}

function restored(answer) {
  restoring = null;
  if (answer) {
    show(answer);
    storeForm(false);
    updateRuling();
  } else {
    // A link that the server can't read must not take the place of the earlier question.
    if (steps.length > 1) steps.pop();
    storeLastStep();
  }
}

function edited(answer) {
  taps.shift();
  if (!answer) return storeLastStep();
  show(answer);
  updateRuling();
  if (form.elements.chosen.value) $("picker").scrollIntoView({ block: "nearest" });
}

function tap(waiting) {
  taps.push(waiting);
  catchUp();
}

// Put the form back to a stored step. The fields that the server need not draw show the step at once, so
// that typing can go on from it.
function restore(step) {
  restoring = new URLSearchParams(step);
  for (const { name } of all("[type=radio], [inputmode], textarea", form)) form.elements[name].value = restoring.get(name) ?? "";
  return catchUp();
}

const usualRules = () => JSON.parse(form.querySelector("[data-usual-rules]").dataset.usualRules);

// Carry a change that the player made during a restore into the fields that are being restored.
function addToRestoring(target) {
  const [shown, names] = [fields(null, ""), target === form ? Object.keys(usualRules()) : [target.name]];
  restoring = new URLSearchParams(restoring);
  for (const name of ["mode", ...names]) restoring.set(name, shown.get(name));
}

function undo() {
  const last = taps.findLastIndex(({ name }) => name);
  if (last >= 0) {
    taps[last] = {};
    catchUp();
  } else if (steps.length > 1) {
    undone.push(steps.pop());
    taps = [];
    restore(steps.at(-1));
  }
}

function redo() {
  if (!undone.length) return;
  steps.push(undone.pop());
  restore(steps.at(-1));
}

function openFile(input) {
  const [thisForm, [file]] = [form, input.files];
  const wanted = file && (!form.elements.text.value.trim() || confirm(input.dataset.question));
  if (!wanted) input.value = "";
  else if (file.size > input.dataset.most) $("error-text").textContent = $("trouble").dataset.tooBig;
  else {
    inTurn(async () => {
      const answer = thisForm.isConnected && (await post("/ask/open", file));
      input.value = "";
      if (!answer) return;
      const refused = answer.getElementById("error-text")?.textContent;
      show(answer);
      if (!refused) updateRuling();
    });
  }
}

const refuseLink = () => ($("trouble").textContent = form.closest("main").dataset.longLink);

// Share a link to the question. The link has what the ruling rests on, and leaves out the rules that Ask
// starts with.
async function sendLink({ dataset }) {
  const [given, usual] = [fieldsOf(form), usualRules()];
  const isText = given.get("mode") === "text";
  function wanted([name, value]) {
    if (name in usual) return value !== usual[name];
    if (["read_from", "page_rules"].includes(name)) return false;
    return name === "mode" || isText === ["text", "number", "read"].includes(name);
  }
  const fragment = String(new URLSearchParams([...given].filter(wanted)));
  const url = `${location.href.split("#")[0]}#/ask?${fragment}`;
  if (fragment.length > LONGEST_LINK) refuseLink();
  else if (navigator.share) await navigator.share({ url }).catch(() => {});
  else prompt(dataset.copy, url);
}

function press(submit) {
  const { submitter: button } = submit;
  submit.preventDefault();
  const [thisForm, address, { name, value }] = [form, button.getAttribute("formaction"), button];
  // A declaration is named by its place, which the removal of another one changes.
  const isStale = name === "undeclare" && taps.some((waiting) => waiting.name === name);
  const open = button.id === "view" ? openViewer : download;
  if (address) inTurn(() => thisForm.isConnected && open(address, fields()));
  else if (!isStale) tap({ name, value });
}

function changed({ target }) {
  if (target === $("file")) return openFile(target);
  const { id, value, checked } = target;
  if (target.matches("select, [type=checkbox]")) return tap({ id, state: { value, checked } });
  if (restoring) addToRestoring(target);
  if (target.matches("[name=contract], [name=declarer], [name=dealer]")) tap({});
  else if (target.matches("form, [type=radio]")) updateRuling();
}

function typed({ target }) {
  if (!target.matches("textarea, [inputmode]")) return;
  if (restoring) addToRestoring(target);
  updateRuling();
}

// Carry out a button of the bar. One with a value answers the open question, and any other leads to its place.
function follow(reply) {
  const targets = all(reply.dataset.target, form);
  const [target] = targets;
  if (!reply.hasAttribute("value")) {
    target.scrollIntoView({ block: target.matches("section") ? "start" : "center" });
    target.focus({ preventScroll: true });
  } else if (target.matches("select")) {
    target.value = reply.value;
    changed({ target });
  } else targets.find(({ value }) => value === reply.value).click();
}

function clicked(click) {
  if (click.target === $("clear")) {
    taps = [];
    restore("");
  }
  if (click.target === $("undo")) undo();
  if (click.target === $("redo")) redo();
  if (click.target === $("link")) sendLink(click.target);
  const reply = click.target.closest("#verdict [data-target]");
  if (reply) follow(reply);
}

// Start the page from a link, from the stored form, or else empty.
export function ask() {
  const storage = sessionStorage.getItem(KEPT) === null ? localStorage : sessionStorage;
  const kept = storage.getItem(KEPT);
  [form, changes, isRuling, restoring] = [$("ask"), 0, false, null];
  [steps, undone, taps] = [[kept ?? ""], [], []];
  form.addEventListener("submit", press);
  form.addEventListener("change", changed);
  form.addEventListener("input", typed);
  form.addEventListener("click", clicked);
  // A link brings its fields after the question mark of its fragment. It leaves the address only once
  // it is stored, and Undo goes back to what was here.
  const [, page, linked] = location.hash.match(/^([^?]*)\?(.*)/) ?? [];
  if (linked) {
    const isTooLong = linked.length > LONGEST_LINK;
    if (isTooLong) refuseLink();
    if (isTooLong || restore(linked)) history.replaceState(null, "", page);
  } else if (kept !== null) {
    taps = JSON.parse(storage.getItem(KEPT_TAPS) ?? "[]");
    restore(kept);
  } else {
    steps = [];
    updateRuling();
  }
}
