"use strict";
// The page is complete without this script, which only filters and pages its lists.
// A control keeps the items whose data attribute of the same name holds its value.
document.documentElement.classList.add("scripted");

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const number = (count) => count.toLocaleString("en");

function animate(section) {
  const form = section.querySelector("form");
  const pager = section.querySelector(".pager");
  const items = [...section.querySelectorAll(".item")];
  const page = Number(section.dataset.page);
  const texts = new Map();
  let limit = page;

  function textOf(item) {
    if (!texts.has(item)) {
      const parts = item.querySelectorAll(item.matches(".paper") ? ".name" : ".pair, .steps, td");
      texts.set(item, fold([...parts].map((part) => part.textContent).join(" ")));
    }
    return texts.get(item);
  }

  function update() {
    const words = fold(form.querySelector("[type=search]").value).split(/\s+/).filter(Boolean);
    const wanted = [...new FormData(form)].filter(([, value]) => value);
    const matches = items.filter(
      (item) =>
        wanted.every(([name, value]) => (item.dataset[name] ?? "").split(" ").includes(value)) &&
        words.every((word) => textOf(item).includes(word)),
    );
    const shown = new Set(matches.slice(0, limit));
    for (const item of items) item.classList.toggle("shown", shown.has(item));
    const noun = section.dataset.noun;
    const which = matches.length < items.length ? "matching " : "";
    pager.querySelector("p").textContent = matches.length
      ? `Showing ${number(shown.size)} of ${number(matches.length)} ${which}${noun}${matches.length > 1 ? "s" : ""}.`
      : `No ${noun}s on this page match the filters.`;
    for (const button of pager.querySelectorAll("button")) button.hidden = shown.size === matches.length;
    return matches;
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    limit = page;
    update();
  });
  pager.addEventListener("click", ({ target }) => {
    if (!target.dataset.more) return;
    const before = limit;
    limit = target.dataset.more === "all" ? Infinity : limit + page;
    const next = update()[before];
    next.tabIndex = -1;
    next.focus({ preventScroll: true });
  });
  addEventListener("pageshow", update); // Browsers restore the controls when going back.
  update();
}

function showCitationsOf(button) {
  const form = document.querySelector("#citations form");
  const chosen = form.querySelector(".chosen");
  form.reset();
  form.querySelector('[name=verdict][value=""]').checked = true;
  Object.assign(form.elements.works, { value: button.dataset.work, checked: true });
  chosen.querySelector("cite").textContent = button.closest(".paper").querySelector("cite").textContent;
  chosen.hidden = false;
  form.dispatchEvent(new Event("input"));
  form.elements.works.focus({ preventScroll: true });
  form.closest("section").scrollIntoView();
}

addEventListener("DOMContentLoaded", () => {
  for (const section of document.querySelectorAll("section[data-page]")) {
    if (section.querySelector(".item")) animate(section);
  }
  document.addEventListener("click", ({ target }) => target.dataset.work && showCitationsOf(target));
});
