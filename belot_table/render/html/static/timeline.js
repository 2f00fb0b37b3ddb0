// This script draws a deal's trace as a sequence diagram, styled by timeline.css. render/html/timeline.py makes
// the data, and explains lanes, points and bars. The script knows no rule of the game and no word of any
// language, and text never becomes markup.
import { ALL_HANDS, inked, make, tappable } from "./table.js";

// Set CSS variables on a node, and return it. Pages allow no style attribute, but they allow this.
function styled(node, variables) {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, value);
  return node;
}

// A class name may wrap before each capital.
const wordsIn = (name) => name.split(/(?=\p{Lu})/u);
const wrappable = (name) => wordsIn(name).flatMap((part) => [part, make("wbr")]);

// Draw one deal's timeline into `diagram`, and return a function that shows a moment of it. The options are:
//   frames    the deal's frames (render/html/frame.py), which a point names by its index `at`
//   view      the seat whose knowledge is shown, or ALL_HANDS
//   words     the labels from timeline_words in render/html/timeline.py
//   details   the element that tells what happened at the current point
//   onPick    a handler that gets the frame of a point that is picked, and is to show that moment
//   showsCode     whether listeners, states and changes go by their names in the code
//   hidesFuture   whether even the view of all hands ends at the current point
// The function that is returned takes the index of the frame that is on the table.
export function drawTimeline(diagram, timeline, { frames, view, words, details, onPick, showsCode, hidesFuture }) {
  diagram.classList.add("timeline");
  details.classList.add("timeline-details");
  if (timeline.error) {
    diagram.replaceChildren(make("p", "note illegal", timeline.error));
    details.replaceChildren();
    return () => {};
  }
  const open = view === ALL_HANDS;
  const lanes = [words.machine, ...timeline.lanes.map((name) => (!showsCode && words.lanes[name]) || name)];
  const stateOf = (point) => (showsCode ? point.state : point.state && words.states[point.state]);
  const isEvent = (point) => !point.state && !point.text;
  const seen = (item) => (item.seen ?? (item.state ? view : frames[item.at].seen)).includes(view);
  const points = timeline.points.filter(seen);
  const bars = timeline.bars.filter(seen);
  const causeOf = (point) => points.find((other) => other === timeline.points[point.cause]);
  const answersTo = (point) => points.filter((other) => timeline.points[other.cause] === point);
  const eventAt = (at) => points.find((point) => isEvent(point) && point.at === at);
  const toneOf = (point) => (isEvent(point) && frames[point.at].tone) || "plain";
  // A sentence with citations comes as a pair, of which the first is without them.
  const textOf = (point) => point.text ?? stateOf(point) ?? [frames[point.at].text].flat()[0];
  const nameOf = (point) => (point.text ? "spoken" : frames[point.at].event);
  // Rows of the grid count from 1, and the first has the lanes' names.
  const rowOf = (point) => points.indexOf(point) + 2;
  let picked, current;

  function pick(point) {
    picked = point;
    onPick(frames.slice(0, point.at + 1).findLast((frame) => frame.seen.includes(view)));
  }

  // Make an arrow between two lanes, with its head at `to`.
  const arrow = (from, to) =>
    styled(make("i", `arrow ${to < from ? "leftward" : "rightward"}`), { from: Math.min(from, to), to: Math.max(from, to) });

  // Make a point's row. An event goes from its giver to the machine, and from there to each listener.
  function drawPoint(point) {
    const heard = point.heard ?? [];
    const button = tappable(() => pick(point), `point ${toneOf(point)}`);
    button.classList.toggle("answer", Boolean(point.by));
    button.classList.toggle("words", Boolean(point.text));
    if (point.state) {
      for (const answer of answersTo(point).slice(0, 1)) button.append(arrow(0, answer.by));
      button.append(make("code", "state", stateOf(point)), make("code", "trigger", showsCode ? point.trigger : ""));
    } else {
      const label = make("span", 2 * point.by >= lanes.length ? "label before" : "label", ...inked(textOf(point)));
      button.append(styled(label, { lane: point.by ?? 0 }));
      if (point.by) button.append(arrow(point.by, 0));
      const last = heard.at(-1)?.[0] ?? 0;
      if (last > (point.by ?? 0)) button.append(arrow(point.by ?? 0, last));
      if (!point.by) button.append(styled(make("i", "origin"), { lane: 0 }));
      for (const [lane, ...changes] of heard) {
        button.append(styled(make("i", open && changes.length ? "hearing changed" : "hearing"), { lane }));
      }
    }
    button.title = textOf(point);
    return styled(button, { row: rowOf(point) });
  }

  // Make the stretch of a listener's lane from an event that it heard down to its answer.
  function drawLink(point) {
    const cause = causeOf(point) ?? point;
    return styled(make("i", `link ${toneOf(point)}`), { lane: point.by, row: rowOf(cause), last: rowOf(point) });
  }

  // Make a bar as it is known at the point `latest`.
  function drawBar(bar, track, latest) {
    const end = bar.end !== null && bar.end <= latest.at && eventAt(bar.end);
    const node = tappable(() => pick(end || eventAt(bar.start)), "bar", make("span", "", ...inked(bar.label)));
    node.classList.add(end && bar.lost ? "lost" : bar.tone, end ? "settled" : "unsettled");
    node.title = `${bar.label}. ${end ? textOf(end) : words.open}`;
    node.tabIndex = -1;
    return styled(node, { track, row: rowOf(eventAt(bar.start)), last: rowOf(end || latest) });
  }

  function drawDetails(point) {
    const link = (other) => tappable(() => pick(other), `jump ${toneOf(other)}`, ...inked(textOf(other)));
    const parts = [make("p", "subject", make("code", "", point.state ? `→ ${stateOf(point)}` : showsCode ? nameOf(point) : ""))];
    if (point.text) parts[0].append(" ", ...inked(point.text));
    if (showsCode && point.trigger && (open || point.state)) parts.push(make("p", "", `${words.machine}: `, make("code", "", point.trigger)));
    const cause = causeOf(point);
    if (point.by && cause) {
      const sentence = words[cause.state ? "asked" : "gave"].replace("{listener}", () => lanes[point.by]);
      parts.push(make("p", "", sentence, " ", cause.state ? "" : link(cause)));
    }
    const answers = answersTo(point).filter((answer) => !rows.get(answer).hidden);
    const calls = point.heard ?? [...new Set(answers.map((answer) => answer.by))].map((lane) => [lane]);
    for (const [lane, ...changes] of calls) {
      const own = answers.filter((answer) => answer.by === lane);
      const call = make("div", "heard", make("b", "", lanes[lane]));
      if (own.length) call.append(make("p", "", `${words.answered} `, ...own.map(link)));
      const lines = [...(point.decided?.[lane] ?? []), ...changes];
      if (open && showsCode) call.append(...lines.map((line) => make("code", "change", line)));
      if (open && !own.length && !changes.length) call.append(make("p", "idle", words.unchanged));
      parts.push(call);
    }
    if (!calls.length && !point.state) parts.push(make("p", "idle", words.unheard));
    if (calls.length && !open) parts.push(make("p", "idle", words.secret));
    const hadFocus = details.contains(document.activeElement);
    details.replaceChildren(...parts);
    if (hadFocus) rows.get(point).focus({ preventScroll: true });
  }

  // Scroll the diagram, and not the page, no further than it takes to show a row with its neighbours.
  function scrollTo(row) {
    const margin = diagram.matches(":hover") ? 0 : Math.min(3 * row.offsetHeight, diagram.clientHeight / 4);
    const highest = row.offsetTop - heads.offsetHeight - margin;
    const lowest = row.offsetTop + row.offsetHeight + margin - diagram.clientHeight;
    diagram.scrollTop = Math.min(highest, Math.max(diagram.scrollTop, lowest));
  }

  function show(at) {
    current = picked ?? eventAt(at) ?? points.at(-1);
    picked = undefined;
    // A seat knows the deal only up to the current point.
    const latest = open && !hidesFuture ? points.at(-1) : current;
    for (const [point, node] of [...rows, ...links]) node.hidden = rowOf(point) > rowOf(latest);
    for (const [point, row] of rows) {
      row.setAttribute("aria-current", point === current);
      row.tabIndex = point === current ? 0 : -1;
    }
    const dealt = bars.filter((bar) => rowOf(eventAt(bar.start)) <= rowOf(latest));
    barLayer.replaceChildren(...dealt.map((bar, track) => drawBar(bar, track + 2, latest)));
    styled(grid, { tracks: dealt.length, rows: rowOf(latest) });
    if (diagram.contains(document.activeElement)) rows.get(current).focus({ preventScroll: true });
    drawDetails(current);
    scrollTo(rows.get(current));
  }

  const rows = new Map(points.map((point) => [point, drawPoint(point)]));
  const links = new Map(points.filter((point) => point.by).map((point) => [point, drawLink(point)]));
  const heads = make("div", "heads", ...lanes.map((name) => make("b", "", ...wrappable(name))));
  const lifelines = lanes.map((_name, lane) => styled(make("i", "lifeline"), { lane }));
  const barLayer = make("div", "bars");
  const grid = styled(make("div", "grid", heads, ...lifelines, ...rows.values(), ...[...links.values()].reverse(), barLayer), {
    lanes: lanes.length,
    letters: Math.max(...lanes.flatMap(wordsIn).map((word) => word.length)),
  });
  // In the diagram, the up and down keys go from point to point.
  grid.onkeydown = (press) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[press.key];
    if (!by || press.ctrlKey || press.altKey || press.metaKey) return;
    const next = points[points.indexOf(current) + by];
    if (next) pick(next);
    press.preventDefault();
    press.stopPropagation();
  };
  diagram.replaceChildren(grid);
  return show;
}
