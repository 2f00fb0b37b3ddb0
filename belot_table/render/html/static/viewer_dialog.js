// This script opens the viewer, which steps through a deal, in a dialog over the Ask or the Play page. The
// tab remembers what is open and at which step, so that a reload comes back to it.
import { inTurn, request } from "./page.js";
import { $ } from "./table.js";

const KEPT = "belot-viewer";

const here = () => location.pathname + location.hash.split("?")[0];
const frame = () => $("viewer").lastElementChild;
const kept = () => JSON.parse(sessionStorage.getItem(KEPT) ?? "{}");

function keep(state) {
  try {
    sessionStorage.setItem(KEPT, JSON.stringify(state));
  } catch {
    sessionStorage.removeItem(KEPT);
  }
}

// Post `fields` to `address`, and show the viewer that comes back. `position` is a fragment of the viewer's own.
export async function openViewer(address, fields, position = "") {
  const answer = await request(address, fields);
  if (!answer) return sessionStorage.removeItem(KEPT);
  keep({ page: here(), address, fields: String(fields), position });
  frame().onload = () => position && frame().contentWindow.postMessage(position, "*");
  frame().srcdoc = answer.text;
  if (!$("viewer").open) $("viewer").showModal();
}

export function startViewer(signal) {
  const { page, address, fields, position } = kept();
  $("viewer").addEventListener("close", () => sessionStorage.removeItem(KEPT));
  const keepPosition = ({ source, data }) => $("viewer").open && source === frame().contentWindow && keep({ ...kept(), position: data });
  addEventListener("message", keepPosition, { signal });
  if (page === here()) inTurn(() => openViewer(address, new URLSearchParams(fields), position));
  else sessionStorage.removeItem(KEPT);
}
