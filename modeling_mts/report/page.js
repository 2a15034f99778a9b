function light(sentence) {
  const article = sentence.closest("article");
  for (const element of article.querySelectorAll("[data-sentences]")) {
    element.classList.toggle("lit", element.dataset.sentences.split(" ").includes(sentence.dataset.sentences));
  }
  const list = article.querySelector(".events");
  const event = list.querySelector("li.lit");
  list.scrollTo({ top: event.offsetTop - list.clientHeight / 3 });
}

for (const sentence of document.querySelectorAll(".sentence")) {
  sentence.addEventListener("pointerenter", () => light(sentence));
  sentence.addEventListener("focus", () => light(sentence));
}
