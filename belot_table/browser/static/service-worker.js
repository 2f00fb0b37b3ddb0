// Keeps one version of the static site, whole, and serves only from it. `belot site` puts two lines
// before these: the folder of this version, and the size of each of its files.
/* global OWN, SIZES, clients, registration, skipWaiting */

const CACHE = new URL(`${OWN}/`, location).href;
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  mjs: "text/javascript",
  png: "image/png",
  svg: "image/svg+xml",
  wasm: "application/wasm",
  webmanifest: "application/manifest+json",
};

async function download(name, count) {
  // A file's folder is named after its content, so another version may have brought it already.
  const kept = name.includes("/") && (await caches.match(name));
  const response = kept || (await fetch(name === "index.html" ? "./" : name, { cache: "no-cache" }));
  if (!response.ok) throw new Error(`${name} is missing`);
  const counter = new TransformStream({
    transform(chunk, next) {
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  const body = await new Response(response.body.pipeThrough(counter)).blob();
  // The host may be halfway through an upload. It may also add to the page, as some do.
  const fits = name === "index.html" ? (await body.text()).includes(OWN) : body.size === SIZES[name];
  if (!fits) throw new Error(`${name} is of another version`);
  const type = TYPES[name.split(".").pop()] ?? "application/octet-stream";
  return new Response(body, { headers: { "Content-Type": type } });
}

async function install() {
  const [cache, channel] = [await caches.open(CACHE), new BroadcastChannel(CACHE)];
  const whole = Object.values(SIZES).reduce((sum, size) => sum + size);
  let done = 0;
  const count = (size) => channel.postMessage((done += size) / whole);
  await Promise.all(Object.keys(SIZES).map(async (name) => cache.put(name, await download(name, count))));
}

async function activate() {
  const isOlder = (name) => name !== CACHE && new URL("..", name).href === registration.scope;
  for (const name of await caches.keys()) if (URL.canParse(name) && isOlder(name)) await caches.delete(name);
  await clients.claim();
}

async function respond(request) {
  const [address] = request.url.split(/[?#]/);
  const name = address === registration.scope ? "index.html" : address;
  return (await caches.match(name, { cacheName: CACHE })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(respond(event.request)));
addEventListener("message", () => skipWaiting());
