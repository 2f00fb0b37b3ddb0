// This script runs index.html, the one real page of the static site. It starts Python in worker.js, sends
// it the requests that would go to the server, and puts each page that comes back in place. It also has
// the service worker cache the site, and offers updates. A page's address is in the fragment, as in #/sheet.
import { save, server } from "./page.js";
import { startPage } from "./start.js";
import { $, all } from "./table.js";

const HERE = new URL(".", import.meta.url);
const RUNTIME = new URL(`${all("[data-runtime]")[0].dataset.runtime}/`, location);
const READY_MADE = { "/": "home", "/sheet": "sheet", "/ask": "ask" };
const FILE = /\.(html|yaml)$/;
// This object says which of the site's notices are shown, by their ids.
const shown = { loading: true, failed: false, "offline-ready": false, "online-only": false, update: false };
const NOTICE_TIME = 6000;
let progress, registration;
let visits = 0;
// `isReady` is true once all files are cached. The home page always says so, and the other pages say so
// until `readyNoticeEnds`.
let isReady = false;
let readyNoticeEnds = 0;

function showNotices(news) {
  shown["offline-ready"] = isReady && (all("main.home").length > 0 || performance.now() < readyNoticeEnds);
  for (const [id, is] of Object.entries(Object.assign(shown, news))) $(id).hidden = !is;
  if (progress < 1) $("loading").control.value = progress;
  else $("loading").control.removeAttribute("value");
}

function language() {
  const wishes = [localStorage.getItem("belot-lang"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wishes.find((wish) => ["en", "bg"].includes(wish)) ?? "en";
}

// Have the service worker fetch any file that is no longer kept, since another app on this origin may
// delete the cache. Then say whether the site is ready for offline use.
async function checkFiles(isFirstVisit = false) {
  const { controller } = navigator.serviceWorker ?? {};
  if (!controller) return;
  const { cache, fetched } = await call(controller, "fill").catch(() => ({}));
  isReady = cache === HERE.href;
  if (isReady && (fetched || isFirstVisit)) {
    readyNoticeEnds = performance.now() + NOTICE_TIME;
    setTimeout(() => showNotices({}), NOTICE_TIME + 100);
  }
  showNotices({ "online-only": !isReady });
}

// Register the service worker. The promise resolves once the files are cached, or it is clear that they
// can't be.
async function keepFiles() {
  const { serviceWorker } = navigator;
  const wasKept = Boolean(serviceWorker?.controller);
  new BroadcastChannel(HERE.href).onmessage = ({ data }) => {
    progress = data;
    showNotices({});
  };
  const controlled = new Promise((resolve) => serviceWorker?.addEventListener("controllerchange", resolve));
  const registering = (async () => {
    registration = await serviceWorker.register("service-worker.js");
    const watch = (worker) => worker?.addEventListener("statechange", offer);
    const offer = () => showNotices({ update: Boolean(registration.waiting && registration.active) });
    registration.onupdatefound = () => watch(registration.installing);
    watch(registration.installing);
    offer();
    if (!registration.active) {
      const worker = registration.installing ?? registration.waiting;
      const refused = new Promise((_, reject) => worker.addEventListener("statechange", () => worker.state === "redundant" && reject()));
      await Promise.race([controlled, refused]);
    }
    // From now on another controller means another version, whose files this page must not meet.
    serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.update().catch(() => {});
  })().catch(() => showNotices({ "online-only": !wasKept }));
  if (!wasKept) await registering;
  checkFiles(!wasKept);
}

// Send a message to a worker, and return a promise of its reply.
function call(worker, message) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  return new Promise((resolve, reject) => {
    worker.addEventListener("error", reject);
    port1.onmessage = ({ data }) => {
      worker.removeEventListener("error", reject);
      port1.close();
      if (data.error) reject(new Error(data.error));
      else resolve(data.result);
    };
  });
}

async function startPython() {
  await keepFiles();
  const newWorker = () => new Worker(new URL("worker.js", HERE), { type: "module" });
  const worker = newWorker();
  const isCompiled = await call(worker, { start: RUNTIME.href });
  showNotices({ loading: false });
  // Another worker compiles the source for the next start, so that no tap waits for that.
  if (!isCompiled) {
    const other = newWorker();
    call(other, { start: RUNTIME.href, compile: true }).catch(console.error).finally(() => other.terminate());
  }
  return worker;
}

const python = startPython().catch((error) => {
  console.error(error);
  showNotices({ loading: false, failed: true });
  return new Promise(() => {});
});

// Rewrite the server's links, such as /sheet, as fragments, such as #/sheet.
const withFragments = (html) => html.replaceAll(/ href="(\/[^"#]*)#?/g, ' href="#$1');

async function request(address, body) {
  const data = body === undefined ? undefined : new Uint8Array(await new Blob([body]).arrayBuffer());
  const isForm = body instanceof URLSearchParams;
  return call(await python, { address, data, isForm, language: language() });
}

server.fetch = async (address, { body }) => {
  const { status, text, file } = await request(address, body);
  if (file) return new Response(text, { status, headers: { "Content-Disposition": `attachment; filename=${file}` } });
  return new Response(address.endsWith(".view") ? text : withFragments(text), { status });
};

// Fetch a page that was built ahead, and so needs no Python.
async function readyMade(name) {
  const response = await fetch(new URL(`${name}.${language()}.html`, HERE)).catch(() => null);
  return response?.ok && { text: await response.text() };
}

// Do what a browser would do with the server's address: show the page, follow a redirect or save a file.
// An answer that a later visit has overtaken is dropped.
async function visit(address, body) {
  const [path] = address.split("?");
  const number = FILE.test(path) ? visits : ++visits;
  const answer = (!body && Object.hasOwn(READY_MADE, path) && (await readyMade(READY_MADE[path]))) || (await request(path, body).catch(console.error));
  if (number !== visits) return;
  if (!answer) return void ($("trouble").textContent = $("trouble").dataset.noGames);
  if (answer.location === location.hash.slice(1)) return visit(answer.location);
  if (answer.location) location.hash = answer.location;
  else if (answer.file) save(answer.file, answer.text);
  else {
    const page = new DOMParser().parseFromString(withFragments(answer.text), "text/html");
    if (FILE.test(path)) $("trouble").textContent = page.getElementById("message").textContent;
    else showPage(page);
  }
}

function showPage(page) {
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.body = page.body;
  scrollTo(0, 0);
  showNotices({});
  startPage();
}

const visitHere = () => visit(location.hash.startsWith("#/") ? location.hash.slice(1) : "/");

addEventListener("hashchange", visitHere);
addEventListener("online", () => checkFiles());
document.addEventListener("visibilitychange", () => document.hidden || checkFiles());
addEventListener("click", (click) => {
  if (click.target === $("update")) registration.waiting?.postMessage("take over");
  const href = click.target.closest("a")?.getAttribute("href") ?? "";
  if (click.defaultPrevented || !/^(\?lang=|#?\/)/.test(href)) return;
  click.preventDefault();
  const address = href.replace("#", "");
  if (href.startsWith("?")) localStorage.setItem("belot-lang", href.slice(-2));
  if (FILE.test(address)) visit(address);
  else if (href.startsWith("?") || location.hash === `#${address}`) visitHere();
  else location.hash = address;
});
addEventListener("submit", (submit) => {
  const { target: form, submitter } = submit;
  if (submit.defaultPrevented || form.method === "dialog") return;
  submit.preventDefault();
  visit(submitter?.getAttribute("formaction") ?? form.getAttribute("action"), new URLSearchParams(new FormData(form)));
});

visitHere();
