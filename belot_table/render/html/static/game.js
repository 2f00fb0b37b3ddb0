// This script runs the Play and Watch pages. It posts each press of a button or a card, and shows the
// answer. The server drives the bots with hidden buttons: one that has data-after is pressed by this
// script after so many milliseconds, at the usual speed.
import { paced, SPEED } from "./motion.js";
import { DOUBLE_TAP, fieldsOf, inTurn, post, remember, show } from "./page.js";
import { $, all } from "./table.js";
import { openViewer } from "./viewer_dialog.js";

const RETRY = 2000;
const UNTICKED = "belot-unticked";
const scheduled = new WeakSet();
let form, afterAnswer;
let lastTap = -Infinity;

const thisDeal = () => form.elements.deal?.value;

// An announcement that the player has unticked stays so for the rest of the deal, through reloads too.
function unticked() {
  const { deal, words } = JSON.parse(localStorage.getItem(UNTICKED) ?? "{}");
  return deal && deal === thisDeal() ? words : [];
}

function keepUnticked({ value, checked }) {
  const words = [...unticked().filter((other) => other !== value), ...(checked ? [] : [value])];
  remember(UNTICKED, JSON.stringify({ deal: thisDeal(), words }));
}

function untick() {
  for (const box of all("[name=say]")) box.checked &&= !unticked().includes(box.value);
}

function showAnswer(answer) {
  const [deal, wanted] = [thisDeal(), answer.querySelector("[data-show]")?.id];
  show(answer);
  untick();
  afterAnswer?.();
  if (deal !== thisDeal()) scrollTo(0, 0);
  else $(wanted)?.scrollIntoView({ block: "nearest" });
}

// Post the form with a button. The fields are read at the tap, so that they name the position that the
// player saw.
function send(button) {
  const [address, fields] = [form.getAttribute("action"), fieldsOf(form, button)];
  return inTurn(async () => {
    if (button.hidden && !button.isConnected) return;
    // The next deal would clear an open review, so it then waits for the player's own tap.
    if (button.hidden && button.value === "next" && $("reviewed").firstElementChild) return;
    const answer = await post(address, fields);
    if (answer) showAnswer(answer);
    else if (button.hidden) setTimeout(() => send(button), RETRY);
    schedule();
  });
}

function schedule() {
  for (const button of all("[data-after]").filter((timer) => !scheduled.has(timer))) {
    scheduled.add(button);
    setTimeout(() => send(button), paced(Number(button.dataset.after)));
  }
}

// Play ignores the second half of a double tap, which after a quick answer would land on the next position.
function tap(button, { timeStamp }) {
  if (form.matches(".playing") && timeStamp - lastTap < DOUBLE_TAP) return;
  lastTap = timeStamp;
  send(button);
}

function clicked({ target }) {
  const { viewer, position } = target.closest("[data-viewer]")?.dataset ?? {};
  if (viewer) inTurn(() => openViewer(viewer, new URLSearchParams(), position));
  if (target.id === "close-review") $("reviewed").replaceChildren();
  // A tap anywhere else puts away what was unfolded over the table.
  for (const peek of all(".peek[open]")) if (!peek.firstElementChild.contains(target)) peek.open = false;
}

// Start the page, and return a function that presses a button. `signal` aborts when the static site leaves
// the page, and `onAnswer` is called whenever an answer has been shown.
export function game(signal, onAnswer) {
  [form, afterAnswer] = [$("game"), onAnswer];
  form.elements.speed.value = localStorage.getItem(SPEED) ?? "normal";
  form.addEventListener("click", clicked);
  form.addEventListener("change", ({ target }) => {
    if (target.name === "speed") remember(SPEED, target.value);
    if (target.name === "say") keepUnticked(target);
  });
  form.addEventListener("submit", (submit) => {
    submit.preventDefault();
    tap(submit.submitter, submit);
  });
  $("table").addEventListener("card", (event) => tap({ name: "move", value: event.detail }, event));
  form.addEventListener("keydown", (press) => {
    if (press.key !== "Enter") return;
    // A held key would otherwise play many cards.
    if (press.repeat) press.preventDefault();
    else $(press.target.dataset.enter)?.click();
  });
  // Another tab may have moved meanwhile.
  const look = () => all("[data-after]").length || send({ name: "do", value: "look" });
  addEventListener("focus", look, { signal });
  untick();
  schedule();
  return send;
}
