// This script runs the Sheet page, which keeps the score of an evening of real play. It handles the
// buttons, and shows the server's answers. sheet_entry.js runs the keypad. A tap that changes the sheet is
// first stored in the browser by sheet_taps.js, which also sends it and stores the evening that results.
import { download, fieldsOf, inTurn, isSecondTap, parsed, post, remember, show } from "./page.js";
import { clearEntry, isEntryBlank, resetEntry, startEntry } from "./sheet_entry.js";
import { applyTaps, changesSheet, correctsRefusedRow, discardTap, isRefusal, storeTap, storedEvening, storedHistory, storedTaps, writesRow } from "./sheet_taps.js";
import { $, all } from "./table.js";

const ONLY_SHOWING = /^(open|correct):/;
// If the server takes more milliseconds than this, the page says how many taps are waiting.
const PROMPT_ANSWER = 300;

// The browser keeps these parts as the server last drew them, to show until the server answers.
const [PICTURE, PICTURED] = ["belot-sheet-picture", "#totals, #papers, #standing, #dealers, #entry bdi[id]"];

function keepPicture() {
  if ($("opened")) return;
  const html = all(PICTURED).map((part) => part.outerHTML);
  remember(PICTURE, JSON.stringify({ evening: storedEvening(), html: html.join("") }));
}

function showPicture() {
  const { evening, html } = JSON.parse(localStorage.getItem(PICTURE) ?? "{}");
  if (evening === storedEvening()) show(parsed(html));
  showLastRows();
}

const showLastRows = () => ($("papers").scrollTop = $("papers").scrollHeight);

function clearForm() {
  clearEntry();
  $("trouble-writing").replaceChildren();
}

// Start the page. `signal` aborts when the static site leaves it.
export function sheet(signal) {
  const form = $("sheet");
  // `refused` is the key of the stored row that the server has refused. `tapInForm` gives the key of the
  // stored row that is in the form.
  let refused = null;
  const tapInForm = () => form.elements.tap.value;
  let pendingUpdates = 0;

  // Show how many taps are waiting, and whether Undo and Redo have a step to take.
  function showStorage() {
    if (!form.isConnected) return;
    const waiting = storedTaps().filter((key) => key !== tapInForm());
    $("stored-count").textContent = waiting.length;
    $("stored").hidden = !waiting.length;
    $("stored-question").hidden = !waiting.includes(refused);
    const { past, undone } = storedHistory();
    $("undo").setAttribute("aria-disabled", !past.length);
    $("redo").setAttribute("aria-disabled", !undone.length);
  }

  function showAnswer(answer) {
    // A refused row goes back into the form, but never over what is being typed there.
    if (isRefusal(answer) && answer.getElementById("entry") && !isEntryBlank()) {
      if (tapInForm() !== refused) return;
      answer.getElementById("entry").remove();
    }
    const [wanted, hasEntry] = [answer.querySelector("[data-show]")?.dataset.show, answer.getElementById("entry")];
    show(answer);
    if (hasEntry) resetEntry();
    if (!all(".line.changed").length) showLastRows();
    const row = wanted === "opened" ? $("opened")?.previousElementSibling : null;
    if (row) $("papers").scrollTop += row.getBoundingClientRect().top - $("papers").getBoundingClientRect().top;
    else $(wanted)?.scrollIntoView({ block: "nearest" });
  }

  // Put the stored taps on the sheet. Then make the request `view`, which changes nothing.
  async function catchUp(view) {
    const outcome = form.isConnected && (await applyTaps());
    if (!form.isConnected) return;
    $("discard").hidden = Boolean(outcome);
    if (!outcome) return;
    refused = outcome.refused;
    if (tapInForm() && !storedTaps().includes(tapInForm())) clearForm();
    outcome.answers.filter((answer) => !isRefusal(answer)).forEach(showAnswer);
    view?.set("evening", storedEvening());
    const viewed = view && (await post("/sheet", view));
    if (viewed) showAnswer(viewed);
    if (!form.isConnected) return;
    outcome.answers.filter(isRefusal).forEach(showAnswer);
    keepPicture();
  }

  async function update(view) {
    pendingUpdates += 1;
    form.setAttribute("aria-busy", true);
    setTimeout(() => pendingUpdates && showStorage(), PROMPT_ANSWER);
    await inTurn(() => catchUp(view));
    pendingUpdates -= 1;
    form.setAttribute("aria-busy", pendingUpdates > 0);
    showStorage();
  }

  const look = () => update(new URLSearchParams({ do: "look" }));

  // Store a tap that changes the sheet, and then send it.
  function change(fields) {
    if (writesRow(fields) && !correctsRefusedRow(fields)) fields.set("tap", "");
    // A refused row holds up only later rows. Any other tap may be what makes room for it.
    const isNewRow = writesRow(fields) && !fields.get("place");
    if (!storeTap(fields, Boolean(refused) && !isNewRow)) return;
    const action = fields.get("do");
    if (writesRow(fields) && fields.get("tap")) refused = null;
    if (writesRow(fields) || (fields.get("place") && /^(remove|clear)/.test(action))) clearForm();
    if (action.startsWith("remove")) $("opened").remove();
    update();
  }

  form.addEventListener("submit", (submit) => {
    submit.preventDefault();
    const button = submit.submitter;
    const fields = fieldsOf(form, button);
    if (button.hasAttribute("formaction")) {
      update();
      const isWanted = () => !refused || confirm(button.dataset.withoutWaiting);
      inTurn(() => isWanted() && download(button.getAttribute("formaction"), new URLSearchParams({ evening: storedEvening() })));
    } else if (ONLY_SHOWING.test(button.value)) update(fields);
    else if (writesRow(fields) && button.value !== "pass") {
      // The first of two quick taps has emptied the form. An empty one only gets the server's hint.
      const isRepeat = isSecondTap("write", submit);
      if (!isEntryBlank()) change(fields);
      else if (!isRepeat) update(fields);
    } else change(fields);
  });
  form.addEventListener("change", ({ target }) => {
    if (target === form || target.closest("#settings")) change(fieldsOf(form, { name: "do", value: "set" }));
  });
  form.addEventListener("click", ({ target }) => {
    if (target.matches("#cancel, #discard")) {
      (target.id === "cancel" ? [tapInForm()] : storedTaps()).forEach(discardTap);
      if (target.id === "cancel") clearForm();
      look();
    }
  });
  addEventListener("storage", (event) => changesSheet(event) && look(), { signal });
  // The rows get less room when a notice shows, and the last ones must stay in view.
  const resizing = new ResizeObserver(() => all("#opened, .line.changed").length || showLastRows());
  resizing.observe($("papers"));
  signal.addEventListener("abort", () => resizing.disconnect());
  showPicture();
  startEntry(form);
  look();
}
