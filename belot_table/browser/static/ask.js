// Ask. The form holds all that is entered, and the browser keeps a copy for a later visit.
import { fieldsOf, fits, inTurn, post, show } from "./page.js";
import { $ } from "./table.js";

const MOST_STEPS = 200;
const LONGEST_LINK = 8000;
const NOT_FACTS = ["aimed", "chosen", "read"];
let form, steps, changes, ruling;

// A text past the limit is neither sent nor kept, and never cut short. The server gets just enough
// in its place to refuse it in its own words, and the rest of the form goes on working.
function fields(button, inPlace) {
  const [given, most] = [fieldsOf(form, button), Number(form.closest("main").dataset.mostText)];
  if ([...given.get("text").slice(0, 2 * most + 1)].length > most) given.set("text", inPlace ?? "x".repeat(most + 1));
  return given;
}

const facts = (step) => String([...new URLSearchParams(step)].filter(([name, value]) => value && !NOT_FACTS.includes(name)));

// Each change of a fact is a step that Undo takes back. What the server fills in is part of that step.
function keep(isStep) {
  const kept = fields(null, "");
  if (!fits(kept)) return;
  if (!isStep || facts(kept) === facts(steps.at(-1))) steps.pop();
  steps = [...steps.slice(-MOST_STEPS), String(kept)];
  for (const storage of [sessionStorage, localStorage]) storage.setItem("belot-ask", kept);
}

// A ruling can take a second, so taps don't wait for it, and one that is out of date is dropped.
async function rule() {
  const own = form;
  keep(true);
  changes += 1;
  own.setAttribute("aria-busy", true);
  if (ruling) return;
  ruling = true;
  let asked, answer;
  do {
    asked = changes;
    answer = await post("/ask/ruling", fields());
    if (!own.isConnected) return;
  } while (asked !== changes);
  ruling = false;
  if (!answer) return;
  show(answer);
  keep(false);
  own.setAttribute("aria-busy", false);
  if ($("error-rules").textContent) $("error-rules").closest("details").open = true;
}

function send(address, body) {
  const own = form;
  return inTurn(async () => {
    const answer = own.isConnected && (await post(address, body()));
    if (!answer) return;
    const refused = answer.getElementById("error-text")?.textContent;
    show(answer);
    if (!refused) rule();
    if (address === "/ask/edit" && form.elements.chosen.value) $("picker").scrollIntoView({ block: "nearest" });
  });
}

const restore = (kept) => send("/ask/restore", () => new URLSearchParams(kept()));

// The answer to an earlier tap may have replaced the field meanwhile, so its value is put in again.
function change({ id, value, checked }, then) {
  return () => {
    if ($(id)) Object.assign($(id), { value }, checked === undefined ? {} : { checked });
    return then();
  };
}

function undo() {
  if (steps.length > 1) steps.pop();
  return steps.at(-1);
}

function open(input) {
  const [file] = input.files;
  const wanted = file && (!form.elements.text.value.trim() || confirm(input.dataset.question));
  if (wanted && file.size > input.dataset.most) $("error-text").textContent = $("trouble").dataset.tooBig;
  else if (wanted) send("/ask/open", () => file).then(() => (input.value = ""));
  else input.value = "";
}

const refuseLink = () => ($("trouble").textContent = form.closest("main").dataset.longLink);

// It has what the ruling rests on, and leaves out the rules that Ask starts with.
async function sendLink({ dataset }) {
  const given = fieldsOf(form);
  const usual = JSON.parse(form.querySelector("[data-profile]").dataset.profile);
  for (const [name, value] of Object.entries(usual)) given.delete(name, value);
  const isText = given.get("mode") === "text";
  const wanted = ([name]) => name in usual || name === "mode" || isText === ["text", "number", "read"].includes(name);
  const fragment = String(new URLSearchParams([...given].filter(wanted)));
  const url = `${location.href.split("#")[0]}#/ask?${fragment}`;
  if (fragment.length > LONGEST_LINK) refuseLink();
  else if (navigator.share) await navigator.share({ url }).catch(() => {});
  else prompt(dataset.copy, url);
}

export function ask() {
  const kept = sessionStorage.getItem("belot-ask") ?? localStorage.getItem("belot-ask");
  [form, steps, changes, ruling] = [$("ask"), kept ? [kept] : [], 0, false];
  form.addEventListener("submit", (submit) => {
    if (submit.submitter.hasAttribute("formaction")) return;
    submit.preventDefault();
    send("/ask/edit", () => fields(submit.submitter));
  });
  form.addEventListener("change", ({ target }) => {
    if (target === $("file")) open(target);
    else if (target.matches("select, [type=checkbox]")) send("/ask/edit", change(target, fields));
    else if (target.matches("[name=contract], [name=declarer], [name=dealer]")) send("/ask/edit", fields);
    else if (target.matches("form, [type=radio]")) rule();
  });
  form.addEventListener("input", ({ target }) => {
    if (target.matches("textarea, [inputmode]")) rule();
  });
  form.addEventListener("click", (click) => {
    if (click.target === $("clear")) restore(() => "");
    if (click.target === $("undo")) restore(undo);
    if (click.target === $("link")) sendLink(click.target);
    if (click.target.closest("#verdict")) {
      click.preventDefault();
      $($("verdict").hash.slice(1)).scrollIntoView();
    }
  });
  // A link brings its fields after the question mark of its fragment. Undo goes back to what was here.
  const [, page, linked] = location.hash.match(/^([^?]*)\?(.*)/) ?? [];
  if (linked) history.replaceState(null, "", page);
  if (linked?.length > LONGEST_LINK) refuseLink();
  else if (linked || kept) restore(() => linked || kept);
  else rule();
}
