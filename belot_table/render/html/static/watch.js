// This script runs the Watch page. It is a game's page (game.js) that also draws the deal's timeline, and has
// a switch that shows the names from the code.
import { game } from "./game.js";
import { remember } from "./page.js";
import { $ } from "./table.js";
import { drawTimeline } from "./timeline.js";

const SWITCH = "belot-programmers";

// Start the page. `signal` aborts when the static site leaves it.
export function watch(signal) {
  // `drawn` is the element whose data the timeline was drawn from, and `showMoment` goes to an event of it.
  let drawn, showMoment;

  function showTimeline() {
    if (drawn !== $("trace-data")) {
      drawn = $("trace-data");
      const { timeline, frames, words, first } = JSON.parse(drawn.dataset.trace);
      const onPick = (frame) => press({ name: "goto", value: first + frames.indexOf(frame) });
      const options = { frames, view: "*", words, details: $("details"), onPick, hidesFuture: true, showsCode: $("programmers").checked };
      showMoment = drawTimeline($("diagram"), timeline, options);
    }
    showMoment(Number($("moment").value));
  }

  $("programmers").checked = Boolean(localStorage.getItem(SWITCH));
  $("programmers").addEventListener("change", ({ target }) => {
    remember(SWITCH, target.checked ? "on" : "");
    drawn = null;
    showTimeline();
  });
  const press = game(signal, showTimeline);
  showTimeline();
}
