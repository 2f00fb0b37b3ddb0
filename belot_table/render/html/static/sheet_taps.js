// This script keeps the Sheet page's data in the browser: the evening, its history for Undo and Redo, and
// the taps that are not on the sheet yet. The evening is a text with all matches, which only the server reads.
//
// A tap that changes the sheet is stored at once, under a key of its own, so that neither a reload
// nor another tab can lose it. It is removed only together with storing the evening that has it.
import { post, store } from "./page.js";

const [EVENING, PAST, UNDONE, TAP] = ["belot-sheet", "belot-sheet-past", "belot-sheet-undone", "belot-sheet-tap:"];
const MOST_STEPS = 50;
const LONGEST_HISTORY = 1_000_000;
const WRITING = ["write", "keep", "pass", "penalty"];

export const writesRow = (fields) => WRITING.includes(fields.get("do")?.split(":")[0]);
export const isRefusal = (answer) => Boolean(answer.querySelector("[data-refused]"));
export const storedEvening = () => localStorage.getItem(EVENING) ?? "";
export const storedTaps = () => Object.keys(localStorage).filter((key) => key.startsWith(TAP)).sort();
export const discardTap = (key) => localStorage.removeItem(key);

// Tell whether another tab's change to the storage is one that this tab must show.
export const changesSheet = ({ key, newValue }) => key === EVENING || (key?.startsWith(TAP) && !newValue);

export function storedHistory() {
  const [past, undone] = [PAST, UNDONE].map((key) => JSON.parse(localStorage.getItem(key) ?? "[]"));
  return { past, undone };
}

// Tell whether a new row corrects the refused row that is in the form. A pass or a penalty is another row,
// which waits its turn behind a refused deal.
export function correctsRefusedRow(fields) {
  const refused = new URLSearchParams(localStorage.getItem(fields.get("tap")) ?? "");
  const [was, is] = [refused, fields].map((row) => row.get("kind") === "penalty");
  return Boolean(fields.get("place")) || (fields.get("do") !== "pass" && was === is);
}

// Store a tap after all others, or with `isUrgent` before all that are not. A row that was refused
// keeps its key, and so its turn. Return false if the browser can't store it.
export function storeTap(fields, isUrgent) {
  const times = storedTaps().map((key) => Number(key.split(":")[2]) + 1);
  const newKey = `${TAP}${isUrgent ? 0 : 1}:${Math.max(Date.now(), ...times)}:${Math.random()}`;
  return store(localStorage, (writesRow(fields) && fields.get("tap")) || newKey, fields);
}

// Send the stored taps in their order, and store the evening that they make. A row that the server
// refuses stays stored, with all taps after it. Return the server's answers and that row's key, or
// null if there is no answer or the evening can't be stored.
export async function applyTaps() {
  const contents = () => JSON.stringify([EVENING, ...storedTaps()].map((key) => [key, localStorage.getItem(key)]));
  for (;;) {
    const before = contents();
    const outcome = await tryTaps();
    if (!outcome) return null;
    // A page on plain HTTP has no locks. So if any tab has changed anything meanwhile, start again.
    if (contents() === before) return commit(outcome) ? outcome : null;
  }
}

// Work out what the stored taps make of the evening, and store nothing yet.
async function tryTaps() {
  const outcome = { evening: storedEvening(), ...storedHistory(), answers: [], done: [], refused: null };
  for (const key of storedTaps()) {
    const fields = new URLSearchParams(localStorage.getItem(key) ?? "do=look");
    const { past, undone } = outcome;
    const [from, to] = { undo: [past, undone], redo: [undone, past] }[fields.get("do")] ?? [];
    if (from?.length) {
      // The server says what the step changes, by comparing the two evenings.
      fields.set("replaced", outcome.evening);
      to.push(outcome.evening);
      outcome.evening = from.pop();
    } else if (from) fields.set("do", "look");
    fields.set("evening", outcome.evening);
    fields.set("tap", key);
    const answer = await post("/sheet", fields);
    if (!answer) return null;
    outcome.answers.push(answer);
    if (writesRow(fields) && isRefusal(answer)) return { ...outcome, refused: key };
    outcome.done.push(key);
    const changed = answer.getElementById("changed")?.value;
    if (changed && changed !== outcome.evening) {
      Object.assign(outcome, { evening: changed, past: [...past, outcome.evening], undone: [] });
    }
  }
  return outcome;
}

function commit({ evening, past, undone, done }) {
  if (!done.length) return true;
  if (!store(localStorage, EVENING, evening)) return false;
  done.forEach(discardTap);
  storeSteps(PAST, past);
  storeSteps(UNDONE, undone);
  return true;
}

function storeSteps(key, steps) {
  while (steps.length > MOST_STEPS || (steps.length > 1 && steps.join().length > LONGEST_HISTORY)) steps.shift();
  // A history that lacks its last step would make Undo take back two.
  if (!store(localStorage, key, JSON.stringify(steps))) localStorage.removeItem(key);
}
