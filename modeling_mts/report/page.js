// Showing a sentence with its sources. Every listener is on the document, so that an article may be replaced.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const box = (element) => element.getBoundingClientRect();
const sourcesOf = (line) => all(`.event[data-sentences~="${line.dataset.sentences}"]`, line.closest("article"));
const isBeside = (article) => getComputedStyle(article).display === "grid";

function light(article, line) {
  for (const element of all("[data-sentences]", article)) {
    element.classList.toggle("lit", element.dataset.sentences.split(" ").includes(line?.dataset.sentences));
  }
  drawPlans();
}

// Scroll the timeline to a sentence's sources, and say whether all of them are now in sight.
function bringBeside(line) {
  const list = line.closest("article").querySelector(".events");
  const sources = sourcesOf(line);
  const [top, bottom] = [Math.max(box(list).top, 0), Math.min(box(list).bottom, innerHeight)];
  const [first, last] = [sources[0], sources.at(-1)];
  const isInSight = () => box(first).top >= top - 1 && box(last).bottom <= bottom + 1;
  if (!isInSight()) {
    const lowest = bottom - (box(last).bottom - box(first).top);
    list.scrollTop += box(first).top - Math.max(top, Math.min(box(line).top, lowest));
  }
  return isInSight();
}

function setBelow(line) {
  const list = Object.assign(document.createElement("ul"), { className: "sources" });
  for (const source of sourcesOf(line)) {
    const parts = all(":scope > :is(time, .undated, p)", source).map((part) => part.cloneNode(true));
    list.appendChild(document.createElement("li")).append(...parts);
  }
  list.style.setProperty("--count", list.children.length);
  line.append(list);
  for (const text of all("p", list)) {
    text.scrollTop = (text.querySelector("mark.lit")?.offsetTop ?? 0) - text.clientHeight / 4;
  }
}

function release() {
  for (const line of all(".line.held")) {
    line.classList.remove("held");
    line.querySelector(".sentence").ariaPressed = "false";
    line.querySelector(".sources")?.remove();
    light(line.closest("article"), null);
  }
}

function hold(line, { scroll = true } = {}) {
  const article = line.closest("article");
  const top = box(line).top;
  release();
  scrollBy(0, box(line).top - top); // sources that closed above it must not move it from under the finger
  line.classList.add("held");
  line.querySelector(".sentence").ariaPressed = "true";
  light(article, line);
  if (scroll) line.scrollIntoView({ block: "nearest" });
  if (!(isBeside(article) && bringBeside(line))) setBelow(line);
  if (scroll) line.scrollIntoView({ block: "nearest" });
}

function thread(line, source, origin) {
  const [from, to] = [box(line.querySelector(".badge")), box(source.querySelector(".pins"))];
  const [x1, y1] = [box(line.parentElement).right - origin.left, from.top + from.height / 2 - origin.top];
  const [x2, y2] = [to.left - origin.left, to.top + from.height / 2 - origin.top];
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", `M${x1} ${y1} C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`);
  path.classList.toggle("lit", line.classList.contains("lit"));
  return path;
}

let nextFrame;
function drawPlans() {
  cancelAnimationFrame(nextFrame);
  nextFrame = requestAnimationFrame(() => {
    const isOnScreen = (element) => box(element).bottom > 0 && box(element).top < innerHeight;
    for (const article of all("article").filter(isOnScreen).filter(isBeside)) {
      const list = box(article.querySelector(".events"));
      const isListed = (source) => box(source).top > list.top - 12 && box(source).top < list.bottom - 24;
      const threads = all(".line", article)
        .filter(isOnScreen)
        .flatMap((line) => sourcesOf(line).filter(isListed).map((source) => thread(line, source, box(article))));
      article.querySelector(".plan").replaceChildren(...threads);
    }
  });
}

// The command works where navigator.clipboard does not: on a page served over plain HTTP to another machine.
let toCopy = null;
function copy(button) {
  const actions = button.closest(".actions");
  toCopy = button.dataset.copy;
  const isCopied = document.execCommand("copy");
  toCopy = null;
  actions.querySelector("output").value = isCopied ? actions.dataset.copied : actions.dataset.notCopied;
  setTimeout(() => (actions.querySelector("output").value = ""), 3000);
}

document.addEventListener("copy", (event) => {
  if (toCopy === null && document.activeElement.matches("input, textarea")) return;
  event.clipboardData.setData("text/plain", toCopy ?? getSelection().toString());
  event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-copy]")) return copy(target.closest("[data-copy]"));
  if (target.closest("[data-action], form, .sources, details") || !getSelection().isCollapsed) return;
  const chosen = target.closest(".line, .pins .badge, .event.told");
  if (!chosen) return release();
  const number = chosen.dataset.sentences.split(" ")[0];
  hold(chosen.closest("article").querySelector(`.line[data-sentences="${number}"]`));
});

document.addEventListener("pointerover", ({ target, pointerType }) => {
  const article = target.closest("article");
  if (pointerType !== "mouse" || !article || article.querySelector(".held")) return;
  const line = target.closest(".line");
  if (line === null && target.closest(".timeline")) return; // the pointer may follow a thread
  light(article, line);
  if (line && isBeside(article)) bringBeside(line);
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".sentence:focus-visible")) hold(target.closest(".line"));
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") release();
  if (!event.target.matches(".sentence")) return;
  const line = event.target.closest(".line");
  const next = { ArrowDown: line.nextElementSibling, ArrowUp: line.previousElementSibling, Enter: line, " ": line }[event.key];
  if (!next) return;
  event.preventDefault();
  next.querySelector(".sentence").focus({ preventScroll: true });
  hold(next);
});

let width = innerWidth;
addEventListener("resize", () => {
  // A phone's height changes as it scrolls, which is no reason to move anything.
  if (width !== innerWidth) all(".line.held").forEach((line) => hold(line));
  width = innerWidth;
});
addEventListener("scroll", drawPlans, { capture: true, passive: true });
new ResizeObserver(drawPlans).observe(document.body);
