// Sends links and forms to the application, and shows the HTML that comes back. It knows no game.
// The page's address stands after the "#", so that the same pages work from any static host.

const isPublished = "published" in document.documentElement.dataset;
const site = new URL(".", location.href);
const [page, toast, working] = ["page", "toast", "working"].map((id) =>
  document.getElementById(id),
);
const HOME = "/lists";
const PAGE_ADDRESS = /^\/[a-z][\w/-]*(\?.*)?$/;
const KEPT_PAGE = /^\/(lists|games)\/\w+$/;

let queue = Promise.resolve();
let waiting = 0;
let latestVisit = 0;
let toastTimer;
let isStarting = isPublished;
const scrolledTo = new Map();

// Storage may be full or forbidden. It only holds what makes the next visit quicker.
function stored(key, value) {
  try {
    return value === undefined ? localStorage.getItem(key) : localStorage.setItem(key, value);
  } catch {
    return null;
  }
}

async function askServer(address, options) {
  try {
    return await fetch(`.${address}`, options);
  } catch {
    throw new Error("fleetforge does not answer. Is it still running on your computer?");
  }
}

function startPython() {
  const worker = new Worker("static/worker.js", { type: "module" });
  const failed = new Promise((_, reject) => {
    worker.onerror = () => reject(new Error("fleetforge could not start in this browser."));
  });
  worker.onmessage = () => keepOffline().catch(console.warn);
  return async (address, options) => {
    const request = new Request(site, options);
    const body = await request.arrayBuffer();
    const headers = [...request.headers, ["X-Site", site.href]];
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ address, method: request.method, headers, body }, [port2]);
    const answered = new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
    });
    const answer = await Promise.race([answered, failed]);
    isStarting = false;
    if (answer.failure) throw new Error(answer.failure);
    return new Response(answer.body, answer);
  };
}

async function keepOffline() {
  const workers = navigator.serviceWorker;
  const isFirstVisit = !workers?.controller;
  const registration = await workers?.register("offline.js");
  if (!registration) return;
  const offerUpdate = () => {
    if (!registration.waiting || !workers.controller) return;
    const button = element("button", "Update");
    button.onclick = () => {
      workers.oncontrollerchange = () => location.reload();
      if (registration.waiting) registration.waiting.postMessage("take over");
      else location.reload();
    };
    say([element("span", "A new version is ready. Your lists stay."), button], { stays: true });
  };
  registration.installing?.addEventListener("statechange", offerUpdate);
  registration.onupdatefound = () =>
    registration.installing.addEventListener("statechange", offerUpdate);
  offerUpdate();
  if (!isFirstVisit) return;
  await workers.ready;
  await queue;
  if (!toast.firstChild) say([element("span", "This site now works without a signal")]);
}

const ask = isPublished ? startPython() : askServer;

function element(tag, textContent) {
  return Object.assign(document.createElement(tag), { textContent });
}

function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

function say(nodes, { stays = false, isProblem = false } = {}) {
  clearTimeout(toastTimer);
  toast.className = isProblem ? "problem" : stays ? "stays" : "";
  toast.replaceChildren(...nodes);
  if (stays || isProblem) {
    const close = element("button", "Close");
    close.onclick = () => say([]);
    toast.append(close);
  } else if (nodes.length) {
    const toRead = 2000 + 60 * toast.textContent.length;
    toastTimer = setTimeout(() => say([]), toast.querySelector("form") ? 8000 : toRead);
  }
}

// Changes only what differs, so that focus, scrolling and half-typed text stay.
function update(old, fresh) {
  if (old.isEqualNode(fresh) && old.nodeName !== "TEMPLATE") return;
  const value = fresh.dataset?.move && fresh.value; // A counter shows what was stored.
  const isAlike = ["nodeName", "nodeType"].every((key) => old[key] === fresh[key]);
  if (!isAlike || !old.attributes || old.nodeName === "TEMPLATE" || old.id !== fresh.id) {
    old.replaceWith(fresh);
    return;
  }
  if (fresh.hasAttribute("data-pending")) return;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const each of fresh.attributes) {
    if (old.getAttribute(each.name) !== each.value) old.setAttribute(each.name, each.value);
  }
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  for (const [at, each] of freshes.entries()) {
    if (olds[at]) update(olds[at], each);
    else old.append(each);
  }
  for (const each of olds.slice(freshes.length)) each.remove();
  if (value) old.value = value;
}

function show(content) {
  const [old, fresh] = [page.firstElementChild, content.firstElementChild];
  const { view, title } = fresh.dataset;
  const remark = fresh.querySelector("[data-remark]");
  remark?.remove();
  if (remark) say([remark.content]);
  document.title = title ? `${title} · fleetforge` : "fleetforge";
  if (old && old.dataset.view === view) {
    update(old, fresh);
    return;
  }
  scrolledTo.set(old?.dataset.view, scrollY);
  if (old?.querySelector("#fleet") && fresh.querySelector("#fleet")) update(old, fresh);
  else page.replaceChildren(fresh);
  scrollTo(0, scrolledTo.get(view) ?? 0);
  if (!remark && toast.className !== "stays") say([]);
  const start = page.querySelector("main:not(.shows-fleet) > .side") ?? page.querySelector("main");
  if (old && start) {
    start.tabIndex = -1;
    start.focus({ preventScroll: true });
  }
}

function showAnswer(html, { replaces }) {
  const content = parsed(html);
  const { address, view } = content.firstElementChild.dataset;
  const isSameView = page.firstElementChild?.dataset.view === view;
  if (address && `#${address}` !== location.hash) {
    history[replaces || isSameView ? "replaceState" : "pushState"](null, "", `#${address}`);
  }
  show(content);
  page.querySelector("[autofocus]")?.focus();
  if (isPublished && address) keepForNextVisit(address);
  if (page.querySelector("[data-unfinished]")) {
    inTurn(() => waiting === 1 && load(address, { "X-Again": "1" }), "");
  }
}

// The next visit shows these pages at once, while Python starts behind them.
function keepForNextVisit(address) {
  const list = address.split(/[/?]/, 3).join("/");
  if (address === HOME) stored(`${site} home`, page.innerHTML);
  if (address === HOME && !page.innerHTML.includes(lastAddress())) stored(`${site} last`, "");
  if (!KEPT_PAGE.test(list) || !page.querySelector(".tabs")) return;
  const copy = page.cloneNode(true);
  copy.firstElementChild.dataset.address = list;
  copy.querySelector(".builder")?.classList.add("shows-fleet");
  copy.querySelector(".side")?.replaceChildren();
  stored(`${site} last`, copy.innerHTML);
}

function lastAddress() {
  return parsed(stored(`${site} last`) ?? "").firstElementChild?.dataset.address;
}

function showAtOnce(address) {
  const pages = ["home", "last"].map((key) => parsed(stored(`${site} ${key}`) ?? ""));
  for (const each of document.querySelectorAll("[data-ready]")) {
    pages.push(each.content.cloneNode(true));
  }
  const at = (wanted) => pages.find((each) => each.firstElementChild?.dataset.address === wanted);
  const list = address.split(/[/?]/, 3).join("/");
  show(at(address) ?? at(list) ?? document.getElementById("loading").content.cloneNode(true));
}

// One request at a time, in the order of the taps.
function inTurn(job, words = "Working") {
  waiting += 1;
  if (words) working.textContent = `${isStarting ? "Starting" : words}…`;
  page.setAttribute("aria-busy", "true");
  queue = queue
    .then(job)
    .catch((error) => say([element("span", error.message)], { isProblem: true }))
    .finally(() => {
      waiting -= 1;
      if (waiting <= (page.querySelector("[data-unfinished]") ? 1 : 0)) working.textContent = "";
      if (!waiting) page.removeAttribute("aria-busy");
    });
}

async function htmlOf(response) {
  if (response.status === 403) throw new Error("Open the address that fleetforge web printed.");
  const html = await response.text();
  if (!html.includes("data-view")) throw new Error("That is too large, or could not be read.");
  return html;
}

async function load(address, headers = {}) {
  const visit = latestVisit;
  const body = new FormData();
  body.set("code", address);
  const response = PAGE_ADDRESS.test(address)
    ? await ask(address, { headers })
    : await ask("/link", { method: "POST", body });
  const html = await htmlOf(response);
  if (visit === latestVisit) showAnswer(html, { replaces: true });
}

function currentAddress() {
  return location.hash.slice(1).replace(/^\/?$/, HOME);
}

function visit(words) {
  const [address, number] = [currentAddress(), ++latestVisit];
  if (isStarting) showAtOnce(address);
  inTurn(() => number === latestVisit && load(address), words);
}

function saveFile(blob, name) {
  const link = Object.assign(element("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function print(html) {
  document.querySelector("iframe")?.remove();
  const frame = Object.assign(element("iframe"), { src: "static/print.html", title: "Roster" });
  frame.onload = () => {
    frame.contentDocument.documentElement.innerHTML = html;
    frame.contentWindow.print();
  };
  document.body.append(frame);
}

async function post(form, button, fields = {}) {
  // The form is read only now, so that a quick second tap builds on the answer to the first.
  if (!(button ?? form).isConnected || button?.disabled) return;
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const [body, visitBefore] = [new FormData(form, button), latestVisit];
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  for (const each of form.querySelectorAll("[type=file]")) each.value = "";
  if (toast.className !== "stays") say([]);
  const response = await ask(action, { method: "POST", body });
  const name = response.headers.get("Content-Disposition")?.split("''")[1];
  if (name && button?.hasAttribute("data-print")) return print(await response.text());
  if (name) return saveFile(await response.blob(), decodeURIComponent(name));
  const html = await htmlOf(response);
  if (response.ok && visitBefore === latestVisit) showAnswer(html, { replaces: false });
  if (response.ok) return;
  if (response.status === 409) await load(currentAddress());
  say([parsed(html).querySelector("[data-problem]")], { isProblem: true });
}

function search(form, action, button) {
  history.replaceState(null, "", `#${action}?${new URLSearchParams(new FormData(form, button))}`);
  const [address, number] = [currentAddress(), ++latestVisit];
  inTurn(() => number === latestVisit && load(address));
}

async function copy(field) {
  field.select();
  // Only a secure page has the clipboard, and one on the local network is not.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  say([element("span", "Copied")]);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (form.getAttribute("method") !== "post") search(form, form.getAttribute("action"), submitter);
  else inTurn(() => post(form, submitter), form.dataset.wait);
});

document.addEventListener("input", ({ target }) => {
  if (!target.hasAttribute("data-live")) return;
  const { liveAction } = target.form.dataset;
  if (liveAction) search(target.form, liveAction);
  else target.form.requestSubmit();
});

document.addEventListener("change", ({ target: { form, dataset, value } }) => {
  if (dataset.move && value) inTurn(() => post(form, null, { move: dataset.move, number: value }));
});

document.addEventListener("click", (event) => {
  const target = event.target.closest("a[href^='#'], [data-copy], [data-send]");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const field = document.getElementById(target.dataset.copy ?? target.dataset.send);
  if (field && target.dataset.send && navigator.share) {
    navigator.share({ text: field.value }).catch(console.info);
  } else if (field) {
    copy(field).catch(() => say([element("span", "It is selected: copy it by hand.")]));
  } else {
    const replaces = "replace" in target.dataset || target.hash === location.hash;
    history[replaces ? "replaceState" : "pushState"](null, "", target.hash);
    visit(target.dataset.wait);
  }
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const isTyping = event.target.matches("input, textarea, select");
  if (event.key === "Enter" && event.target.dataset.move) {
    event.preventDefault(); // It would press the form's first button.
    event.target.blur();
  } else if (step && (!isTyping || event.target.type === "search")) {
    const pane = event.target.closest("section, main");
    const rows = [...(pane?.querySelectorAll("[type=search], a.row, button.row, .round") ?? [])];
    const next = rows[rows.indexOf(event.target) + step];
    if (next) event.preventDefault();
    next?.focus();
  } else if (isTyping && event.key === "Escape") {
    event.target.blur();
  } else if (!isTyping && !event.altKey) {
    const key = (event.ctrlKey || event.metaKey ? "Control+" : "") + event.key;
    const target = [...page.querySelectorAll("[data-key]")].find((x) => x.dataset.key === key);
    if (target) event.preventDefault();
    target?.[target.matches("input") ? "focus" : "click"]();
  }
});

if (isPublished) addEventListener("submit", () => navigator.storage?.persist?.(), { once: true });
addEventListener("hashchange", () => visit());
// Another tab, or the terminal, may have changed what this one shows.
document.addEventListener("visibilitychange", () => {
  const isOfStoredThings = currentAddress() === HOME || page.querySelector(".tabs");
  if (!document.hidden && !waiting && isOfStoredThings) visit("");
});
history.scrollRestoration = "manual";

if (!isPublished) stored("served-at", site.pathname);
const last = isPublished && lastAddress();
if (last && !location.hash) history.replaceState(null, "", `#${last}`);
visit();
