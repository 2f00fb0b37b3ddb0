// This script is the entry point of every page of `belot serve` and of the static site. It draws the
// table, and starts the script that the body names in data-script: ask, game, sheet or watch.
//
// Those scripts post their forms themselves. The forms have method="dialog", so that the browser sends
// nothing if a tap comes before the script has loaded. Otherwise the browser would leave the page, and show
// the bare fragment that the server answers with.
import { ask } from "./ask.js";
import { game } from "./game.js";
import { draw } from "./page.js";
import { sheet } from "./sheet.js";
import { startViewer } from "./viewer_dialog.js";
import { watch } from "./watch.js";

let running;

// The static site calls this function again for each page that it puts in place.
export function startPage() {
  running?.abort();
  running = new AbortController();
  draw();
  startViewer(running.signal);
  ({ ask, game, sheet, watch })[document.body.dataset.script]?.(running.signal);
}

// Without this request, a browser that is short of room may clear the sheet, the games and the offline site.
navigator.storage?.persist?.();
startPage();
