// Ask. The form holds all that is entered, and the tab keeps a copy for a reload.
import { fieldsOf, fits, inTurn, post, show } from "./page.js";
import { $ } from "./table.js";

const form = $("ask");
const MOST_TEXT = Number(form.closest("main").dataset.mostText);
let changes = 0;
let ruling = false;

// A text past the limit is neither sent nor kept, and never cut short. The server gets just enough
// in its place to refuse it in its own words, and the rest of the form goes on working.
function fields(button, inPlace = "x".repeat(MOST_TEXT + 1)) {
  const given = fieldsOf(form, button);
  if ([...given.get("text").slice(0, 2 * MOST_TEXT + 1)].length > MOST_TEXT) given.set("text", inPlace);
  return given;
}

function keep() {
  const kept = fields(null, "");
  if (fits(kept)) sessionStorage.setItem("ask", kept);
}

// A ruling can take a second, so taps don't wait for it, and one that is out of date is dropped.
async function rule() {
  keep();
  changes += 1;
  form.setAttribute("aria-busy", true);
  if (ruling) return;
  ruling = true;
  let asked, answer;
  do {
    asked = changes;
    answer = await post("/ask/ruling", fields());
  } while (asked !== changes);
  ruling = false;
  if (!answer) return;
  show(answer);
  keep();
  form.setAttribute("aria-busy", false);
  if ($("error-rules").textContent) $("error-rules").closest("details").open = true;
}

function send(address, body) {
  return inTurn(async () => {
    const answer = await post(address, body());
    if (!answer) return;
    const refused = answer.getElementById("error-text")?.textContent;
    show(answer);
    if (!refused) rule();
  });
}

const edit = (button) => send("/ask/edit", () => fields(button));

function open(input) {
  const [file] = input.files;
  if (file?.size > input.dataset.most) $("error-text").textContent = $("trouble").dataset.tooBig;
  else if (file) send("/ask/open", () => file).then(() => (input.value = ""));
}

form.addEventListener("submit", (submit) => {
  if (submit.submitter.hasAttribute("formaction")) return;
  submit.preventDefault();
  edit(submit.submitter);
});
form.addEventListener("change", ({ target }) => {
  if (target === $("file")) open(target);
  else if (target.matches("select, [name=contract], [name=declarer], [name=dealer], [name=gap]")) edit();
  else if (target.matches("form, [type=radio], [type=checkbox]")) rule();
});
form.addEventListener("input", ({ target }) => {
  if (target.matches("textarea, [inputmode], [type=number]")) rule();
});
form.addEventListener("click", ({ target }) => {
  if (target === $("clear")) send("/ask/restore", () => "");
});
// Left alone, Enter in a field would press the form's first button.
form.addEventListener("keydown", (press) => {
  if (press.key === "Enter" && press.target.matches("input:not([type=file])")) press.preventDefault();
});

const kept = sessionStorage.getItem("ask");
if (kept) send("/ask/restore", () => new URLSearchParams(kept));
else rule();
