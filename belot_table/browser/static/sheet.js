// Sheet. The evening lives in this browser, as a text that only the server reads, with its past for Undo.
import { fieldsOf, inTurn, post, show } from "./page.js";
import { $ } from "./table.js";

const [NOW, PAST] = ["belot-sheet", "belot-sheet-past"];
const MOST_STEPS = 50;
const MOST_PAST = 1_000_000;

const kept = () => localStorage.getItem(NOW) ?? "";
const past = () => JSON.parse(localStorage.getItem(PAST) ?? "[]");

function keep(evening, steps) {
  while (steps.length > MOST_STEPS || (steps.length > 1 && steps.join().length > MOST_PAST)) steps.shift();
  localStorage.setItem(PAST, JSON.stringify(steps));
  localStorage.setItem(NOW, evening);
}

export function sheet(signal) {
  const form = $("sheet");

  // The fields are read at the tap, but the evening at its turn, since another tab may have changed it.
  function send(button, before) {
    const fields = fieldsOf(form, button);
    return inTurn(async () => {
      before?.();
      const evening = kept();
      fields.set("evening", evening);
      const answer = await post("/sheet", fields);
      if (!answer) return;
      const changed = answer.getElementById("changed")?.value;
      if (changed && changed !== evening) keep(changed, [...past(), evening]);
      show(answer);
      form.elements.evening.value = kept();
      $("undo").setAttribute("aria-disabled", !past().length);
      $(answer.querySelector("[data-show]")?.dataset.show)?.scrollIntoView({ block: "nearest" });
    });
  }

  function undo() {
    const steps = past();
    if (steps.length) keep(steps.pop(), steps);
  }

  const look = (before) => send({ name: "do", value: "look" }, before);

  form.addEventListener("submit", async (submit) => {
    if (submit.submitter.hasAttribute("formaction")) return;
    submit.preventDefault();
    // A second tap must not write the deal again, or remove the next row.
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    await send(submit.submitter);
    form.ariaBusy = "false";
  });
  form.addEventListener("change", ({ target }) => {
    if (target === form || target.closest("#settings")) send({ name: "do", value: "set" });
  });
  form.addEventListener("click", ({ target }) => {
    if (target === $("undo")) look(undo);
    // The server adds up a field such as 50+20.
    const field = form.elements[target.dataset.to];
    if (field) field.value = [field.value.trim(), target.value].filter(Boolean).join("+");
  });
  addEventListener("storage", ({ key }) => key === NOW && look(), { signal });
  navigator.storage?.persist?.();
  look();
}
