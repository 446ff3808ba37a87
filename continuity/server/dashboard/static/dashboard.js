// Every page works without this script. It adds search as you type, keys, and errors in place.
"use strict";

const search = document.querySelector("form.search");
const results = document.getElementById("results");
const page = document.getElementById("page");
const OFFLINE = "The server does not answer, or was restarted. Open the address that it printed.";
let typing, asking;

// The cookie has the token by now, so it need not stay in the address bar or a bookmark.
function forgetPassingFields() {
  const address = new URL(location);
  for (const name of ["token", "done"]) address.searchParams.delete(name);
  history.replaceState(null, "", address);
}

function notice(text) {
  const element = document.createElement("p");
  Object.assign(element, { className: "notice bad", role: "alert", textContent: text });
  return element;
}

async function read(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

async function refusal(response) {
  return notice((response && (await read(response)).getElementById("refusal")?.textContent) || OFFLINE);
}

async function showResults() {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  const query = search.q.value.trim();
  let found = [];
  if (query) {
    try {
      const address = `${search.dataset.results}?${new URLSearchParams({ q: query })}`;
      const response = await fetch(address, { signal });
      found = response.ok ? [...(await read(response)).body.children] : [await refusal(response)];
    } catch {
      found = [notice(OFFLINE)];
    }
  }
  if (signal.aborted) return;
  results.replaceChildren(...found);
  results.hidden = !query;
  page.hidden = Boolean(query);
  const shown = results.querySelectorAll(".hits > li").length;
  document.getElementById("announcement").textContent = query && `${shown} results shown`;
}

function moveAmongResults(step) {
  const stops = [search.q, ...(results.hidden ? page : results).querySelectorAll(".hits h2 a")];
  const at = stops.indexOf(document.activeElement);
  stops[at + step]?.focus();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isSearching = event.target.closest(".search, .hits");
  if (event.key === "/" && !event.target.matches("input, select")) {
    search.q.focus();
    search.q.select();
  } else if (event.key === "Escape" && (isSearching || !results.hidden)) {
    search.q.value = "";
    showResults();
  } else if (isSearching && ["ArrowDown", "ArrowUp"].includes(event.key)) {
    moveAmongResults(event.key === "ArrowDown" ? 1 : -1);
  } else {
    return;
  }
  event.preventDefault();
}

// A refusal is shown beside its form, so that what was typed is not lost.
async function onSubmit(event) {
  const form = event.target;
  if (!form.matches(".change")) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  const button = form.querySelector("button");
  button.disabled = true;
  const response = await fetch(form.action, { method: "POST", body }).catch(() => null);
  if (response?.ok) return location.replace(response.url);
  button.disabled = false;
  button.focus();
  form.parentElement.querySelector(".notice")?.remove();
  form.parentElement.append(await refusal(response));
}

forgetPassingFields();
document.addEventListener("keydown", onKey);
document.addEventListener("submit", onSubmit);
search.q.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(showResults, 120);
});
// Back from a result, the browser fills the box in again.
addEventListener("pageshow", () => search.q.value !== search.q.defaultValue && showResults());
