// teachkit's service worker: the server's copy if it can be reached, and otherwise the last one seen.

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(registration.scope)) {
    event.respondWith(freshOrKept(event));
  }
});

async function freshOrKept(event) {
  const { request } = event;
  const cache = await caches.open("keys-and-lights");
  const address = request.url.split("#")[0].replace(/\/$/, "/index.html");
  try {
    const response = await fetch(request, { cache: "no-cache" }); // or files of two versions may meet
    if (response.status === 200) event.waitUntil(cache.put(address, response.clone()).catch(() => {}));
    return response;
  } catch {
    return (await cache.match(address)) ?? Response.error();
  }
}
