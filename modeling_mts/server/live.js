// The live page. All state is here: the server reads, summarizes and draws what it is sent, and keeps nothing.

const one = (selector) => document.querySelector(selector);
const [main, reading, steering] = ["main", "#reading", "#steering"].map(one);
const state = {
  file: null,
  isArticles: false, // the file holds articles, from which a timeline is built
  built: null, // that timeline's page, with its sources
  timelines: [], // as they were read
  choices: [], // for each timeline, a Map from an event's number to "keep" or "drop"
  shown: null, // the sheet on the page, without edits, and the choices that made it
  edits: new Map(), // by what a sentence tells, so that an edit outlives a change of length
  warnings: { reading: [], writing: [] },
  job: null,
};
const which = () => one("#which").selectedIndex;

let labels;
const say = (name, value) => labels[name].replace("{}", () => value);

function speak(language) {
  const chinese = /Hant|TW|HK|MO/.test(language) ? "zh-Hant" : "zh-Hans";
  document.documentElement.lang = language.startsWith("zh") ? chinese : "en";
  labels = SETTINGS.labels[document.documentElement.lang];
  for (const element of all("[data-label]")) element.textContent = labels[element.dataset.label];
  one("#text").placeholder = labels.example;
}

function setStatus(text) {
  one("#status").hidden = !text;
  one("#status span").textContent = text;
  main.ariaBusy = Boolean(text);
}

function setError(text) {
  Object.assign(one("#error"), { hidden: !text, textContent: text });
}

async function post(route, body, signal) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(`page/${route}`, { method: "POST", body: sent, signal }).catch(() => {
    throw new Error(say("unreachable"));
  });
  if (!response.ok) throw new Error((await response.json()).detail);
  return response;
}

// Run `work` in place of whatever is under way. If it fails, the page stays as it was.
async function attempt(status, work) {
  state.job?.abort();
  const { signal } = (state.job = new AbortController());
  setError("");
  setStatus(say(status));
  try {
    await work(signal);
  } catch (error) {
    if (signal.aborted) return;
    setError(error.message);
    if (state.shown?.which === which()) state.choices[which()] = new Map(state.shown.choices);
    showChoices();
  }
  if (!signal.aborted) setStatus("");
}

const filled = (form) => Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));

async function read(signal) {
  const [options, route] = [filled(reading), state.isArticles ? "build" : "read"];
  if (state.isArticles) {
    options.fast = Boolean(filled(steering).fast);
    setStatus(say("building"));
  } else delete options.entries;
  if (state.file) options.name = state.file.name;
  else delete options.encoding;
  const source = state.file ?? new Blob([one("#text").value]);
  if (!state.file && !source.size) throw new Error(say("nothing"));
  if (source.size > SETTINGS.mostBytes) throw new Error(SETTINGS.tooLarge);
  const bytes = await source.arrayBuffer().catch(() => {
    throw new Error(say("unreadable"));
  });
  const answer = await post(`${route}?${new URLSearchParams(options)}`, new Blob([bytes]), signal);
  const { sheets, warnings, page } = await answer.json();
  const eventsOf = (timelines) => JSON.stringify(timelines.map((timeline) => timeline.events));
  const isSame = eventsOf(sheets) === eventsOf(state.timelines);
  const [chosen, names] = [which(), sheets.map((sheet, i) => sheet.title ?? sheet.id ?? i + 1)];
  one("#which").replaceChildren(...names.map((name) => new Option(name)));
  one("#which").selectedIndex = isSame ? chosen : 0;
  one("#which").parentElement.hidden = sheets.length < 2;
  if (!isSame) state.choices = sheets.map(() => new Map());
  state.timelines = sheets;
  state.built = page;
  one("#built").hidden = !page;
  state.warnings.reading = warnings;
  steering.hidden = false;
  one("#source").open = false;
  await openTimeline(signal);
}

async function openTimeline(signal) {
  release();
  state.warnings.writing = [];
  await show({ sheet: state.timelines[which()], which: which(), choices: new Map() }, signal);
  await summarize(signal);
}

async function summarize(signal) {
  const { length, unit, quote, fast, ...options } = filled(steering);
  const choices = new Map(state.choices[which()]);
  for (const name of ["keep", "drop"]) options[name] = [...choices.keys()].filter((event) => choices.get(event) === name);
  Object.assign(options, { [unit]: length ? Number(length) : null, quote: Boolean(quote), fast: Boolean(fast) });
  setStatus(say("writing"));
  const answer = post("summarize", { sheet: state.timelines[which()], ...options }, signal);
  if (!fast) showProgress(answer);
  const { sheets, warnings } = await (await answer).json();
  state.warnings.writing = warnings;
  await show({ sheet: sheets[0], which: which(), choices }, signal);
}

async function showProgress(answer) {
  const isAnswered = answer.then(() => true, () => true);
  const unlessAnswered = (promise) => Promise.race([isAnswered.then(() => null), promise]);
  const pause = () => new Promise((resolve) => setTimeout(resolve, 500, true));
  while (await unlessAnswered(pause())) {
    const progress = await unlessAnswered(fetch("page/progress").then((reply) => reply.json(), () => null));
    if (!progress) return;
    if (progress.is_ready) return setStatus(say("writing"));
    setStatus(progress.megabytes === null ? say("loading") : say("downloading", progress.megabytes));
  }
}

const nameOf = (event) => `${event.date} ${event.text}`;

// For each sentence, the events that it tells, and how many sentences before it tell the same.
function keysOf(sheet) {
  const told = sheet.lines.map(({ sentence: [, events] }) => events.map((event) => nameOf(sheet.events[event])));
  const texts = told.map(String);
  return told.map((events, i) => JSON.stringify([events, texts.slice(0, i).filter((text) => text === texts[i]).length]));
}

function viewOf(sheet) {
  const edits = keysOf(sheet).map((key, i) => [i, state.edits.get(key)]);
  return { sheet, edits: Object.fromEntries(edits.filter(([, text]) => text)) };
}

const keyOf = (line) => keysOf(state.shown.sheet)[line.dataset.sentences];

function saveEditors() {
  for (const editor of all(".editor")) {
    const [line, text] = [editor.closest(".line"), editor.querySelector("textarea").value.trim()];
    const [original] = state.shown.sheet.lines[line.dataset.sentences].sentence;
    if (text === original) state.edits.delete(keyOf(line));
    else if (text) state.edits.set(keyOf(line), text);
  }
}

async function show(shown, signal) {
  saveEditors();
  const html = await (await post("view", viewOf(shown.sheet), signal)).text();
  const held = one(".line.held") && keyOf(one(".line.held"));
  const [focused, scrolled] = [document.activeElement, state.shown?.which === shown.which && one(".events").scrollTop];
  const [row, line] = [focused.closest(".event"), focused.closest(".line")];
  state.shown = shown;
  main.innerHTML = html;
  speak(one("article").lang);
  document.title = `${one("h1").textContent} · MTS`;
  one(".events").scrollTop = scrolled;
  const again = all(".line")[keysOf(shown.sheet).indexOf(held)];
  if (again && !row) hold(again, { scroll: false });
  if (row) one(`#${row.id} [data-action="${focused.dataset.action}"]`)?.focus({ preventScroll: true });
  if (line) again?.querySelector("[data-action=edit]").focus({ preventScroll: true });
  showChoices();
  showWarnings();
  drawPlans();
}

function showChoices() {
  for (const button of all("[data-event]")) {
    button.ariaPressed = state.choices[which()].get(Number(button.dataset.event)) === button.dataset.action;
  }
}

function showWarnings() {
  const { sheet } = state.shown;
  const [keys, events] = [keysOf(sheet), new Set(sheet.events.map(nameOf))];
  const isSetAside = ([key]) => sheet.model && !keys.includes(key) && JSON.parse(key)[0].some((told) => events.has(told));
  const setAside = [...state.edits].filter(isSetAside).map(([, text]) => say("set_aside", text));
  const texts = [...state.warnings.reading, ...state.warnings.writing, ...setAside];
  one("#warnings").replaceChildren(...texts.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

function choose(button) {
  const [choices, event] = [state.choices[which()], Number(button.dataset.event)];
  if (choices.get(event) === button.dataset.action) choices.delete(event);
  else choices.set(event, button.dataset.action);
  showChoices();
  attempt("writing", summarize);
}

function chooseFile(file, isArticles = false) {
  Object.assign(state, { file, isArticles });
  Object.assign(one("#chosen"), { hidden: !file, textContent: say("file", file?.name) });
  one("#file").value = one("#articles").value = "";
  if (file) attempt("reading", read);
}

function download(text, suffix) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `${one("h1").textContent.slice(0, 80)}.${suffix}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const recheck = () => attempt("checking", (signal) => show(state.shown, signal));

const ACTIONS = {
  keep: choose,
  drop: choose,
  choose_file: () => one("#file").click(),
  choose_articles: () => one("#articles").click(),
  remove_file: () => chooseFile(null),
  edit(button) {
    const line = button.closest(".line");
    line.querySelector(".sentence").after(one("article template").content.cloneNode(true));
    line.querySelector("textarea").value = line.querySelector(".sentence").textContent;
    hold(line);
    line.querySelector("textarea").focus();
  },
  cancel(button) {
    const line = button.closest(".line");
    line.querySelector(".editor").remove();
    line.querySelector(".sentence").focus();
  },
  undo(button) {
    state.edits.delete(keyOf(button.closest(".line")));
    recheck();
  },
  download_markdown: () => download(one(".markdown").dataset.copy, "md"),
  download_sources: () => download(state.built, "sources.html"),
  download_page: () =>
    attempt("checking", async (signal) => {
      download(await (await post("view", { ...viewOf(state.shown.sheet), as_file: true }, signal)).text(), "html");
    }),
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-action]");
  const isStale = main.ariaBusy === "true" && target.closest(".summary");
  if (button && !isStale) ACTIONS[button.dataset.action](button);
  if (target.closest("#error") && getSelection().isCollapsed) setError("");
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target === reading) attempt("reading", read);
  else if (event.target === steering) attempt("writing", summarize);
  else recheck();
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.isComposing || !target.matches("textarea")) return;
  if (key === "Escape" && target.closest(".editor")) ACTIONS.cancel(target);
  if (key === "Enter" && (target.closest(".editor") || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    target.form.requestSubmit();
  }
});

steering.addEventListener("change", ({ target }) => {
  if (target.id === "which") attempt("reading", openTimeline);
  else steering.requestSubmit();
});
one("#text").addEventListener("input", () => chooseFile(null));
for (const input of all("[type=file]")) {
  input.addEventListener("change", () => input.files[0] && chooseFile(input.files[0], input.id === "articles"));
}

for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
    if (name !== "drop") return;
    if (event.dataTransfer.files.length === 1) chooseFile(event.dataTransfer.files[0]);
    else setError(say("one_file"));
  });
}

speak(navigator.language);
