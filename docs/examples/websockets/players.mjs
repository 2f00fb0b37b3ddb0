// Four simple clients play a match on server.mjs. West drops out in the second trick, and comes back
// once the bot has played two cards in its place.
//
//   node players.mjs [ADDRESS]
import { WebSocket } from "ws";

const [address = "ws://127.0.0.1:8080"] = process.argv.slice(2);
const tokens = {};
let west = "here"; // then "away", then "back"
let missed = 0;

function choose({ view, legal, can_lay_down }) {
  if (can_lay_down) return "lay down";
  if (view.contract) return legal[0];
  return legal.includes("clubs") ? "clubs" : "pass";
}

function watchWest(news) {
  if (west !== "away") return;
  missed += news.filter(({ event, seat }) => event === "card_played" && seat === "W").length;
  if (missed < 2) return;
  west = "back";
  connect("W");
}

function connect(seat) {
  const socket = new WebSocket(`${address}/${seat}?token=${tokens[seat] ?? ""}`);
  socket.on("close", (code, reason) => {
    if (code === 1008) throw new Error(`${seat}: ${reason}`);
  });
  socket.on("message", (data) => {
    const message = JSON.parse(data);
    if (message.error) throw new Error(message.error.message);
    if (message.token) {
      console.log(`${seat} ${tokens[seat] ? "comes back" : "sits down"}.`);
      tokens[seat] = message.token;
      return;
    }
    const { view, legal, news, score, winner } = message;
    if (seat === "S") watchWest(news);
    if (winner) console.log(`${seat} sees ${winner} win, ${score.NS} : ${score.EW}.`);
    if (!legal.length) return;
    if (seat === "W" && west === "here" && view.hand.length === 7) {
      console.log("W drops out.");
      west = "away";
      socket.terminate();
    } else socket.send(choose(message));
  });
}

for (const seat of "SENW") connect(seat);
