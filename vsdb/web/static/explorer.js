// Keys, and the parts of a page that load on demand. Pages are drawn by the server; no HTML is built here.
"use strict";

const MAX_ADDRESS = 30000; // a longer text is posted
const working = document.getElementById("working");
const query = document.getElementById("query");
const marked = [...document.querySelectorAll(".marked a")];
let prefix = "";
let saving = false;
let timer;

// Replace each link marked data-include with the data-part of the page that it leads to.
function include(within) {
  for (const link of within.querySelectorAll("a[data-include]")) {
    link.removeAttribute("data-include");
    fetch(link.href)
      .then((response) => response.text())
      .then((html) => {
        const part = new DOMParser().parseFromString(html, "text/html").querySelector("[data-part]");
        if (part) link.replaceWith(part);
      });
  }
}

function rest() {
  clearTimeout(timer);
  working.hidden = true;
  saving = false;
}

function showWord(link) {
  if (!link) return;
  document.querySelector(".detail.open")?.classList.remove("open");
  for (const word of marked) word.ariaCurrent = word === link ? "true" : null;
  const detail = document.getElementById(link.hash.slice(1));
  detail.classList.add("open");
  include(detail);
  history.replaceState(null, "", link.hash);
  link.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") rest(); // which also stops a page from loading
  const field = event.target.closest("input:not([type=checkbox]), textarea, select");
  if (field) {
    if (event.key === "Escape") field.blur();
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) field.form.requestSubmit();
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const keys = prefix + event.key;
  prefix = keys === "g" ? keys : "";
  const step = { n: 1, p: -1 }[keys];
  if (step && marked.length) showWord(marked[marked.findIndex((word) => word.ariaCurrent) + step]);
  const target = document.querySelector(`[data-key="${CSS.escape(keys)}"]`);
  if (!target) return;
  event.preventDefault();
  if (target.matches("a, button")) target.click();
  else target.focus();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey) return;
  if (marked.includes(link)) {
    showWord(link);
  } else if (query && link.dataset.insert) {
    const before = query.value.slice(0, query.selectionStart);
    const inToken = before.lastIndexOf("[") > before.lastIndexOf("]");
    const joint = inToken && !/[[&|(!]\s*$/.test(before) ? " & " : /[^\s[(!]$/.test(before) ? " " : "";
    const text = inToken ? link.dataset.insert.slice(1, -1) : link.dataset.insert;
    query.setRangeText(joint + text, query.selectionStart, query.selectionEnd, "end");
    query.focus();
  } else if (query && link.dataset.group) {
    query.form.elements.group.value = link.dataset.group;
    query.focus();
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (saving) return event.preventDefault(); // a second key press must not answer for the same sentence
  saving = form.method === "post";
  if (form.id === "paste") form.method = encodeURIComponent(form.elements.text.value).length > MAX_ADDRESS ? "post" : "get";
  timer = setTimeout(() => {
    working.textContent = form.dataset.working ?? "Working";
    working.hidden = false;
  }, 500);
});

addEventListener("pageshow", rest);

for (const details of document.querySelectorAll("details")) {
  details.addEventListener("toggle", () => include(details));
  if (details.open) include(details);
}
query?.setSelectionRange(query.value.length, query.value.length);
showWord(marked.find((word) => word.hash === location.hash));
