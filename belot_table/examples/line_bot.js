// A bot that speaks the line protocol. Try: belot check-bot "cmd:node line_bot.js"
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

// Name a suit in which we hold the jack and two more cards.
function bid(hand, legal) {
  for (const [letter, suit] of Object.entries(SUITS)) {
    const cards = hand.filter((card) => card[1] === letter);
    if (cards.includes("J" + letter) && cards.length >= 3 && legal.includes(suit)) return suit;
  }
  return "pass";
}

function answer({ type, legal, view }) {
  if (type === "hello") return { name: "line bot" };
  return { move: type === "bid" ? bid(view.hand, legal) : legal[0] };
}

import("node:readline").then((readline) => {
  readline
    .createInterface({ input: process.stdin })
    .on("line", (line) => console.log(JSON.stringify(answer(JSON.parse(line)))));
});
