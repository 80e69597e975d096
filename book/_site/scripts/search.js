// The search page. searching.py makes the index.
const folder = new URL("pagefind/", document.currentScript.src);
const [field, status, list] = ["input", "[role=status]", "ul"].map((selector) =>
  document.querySelector(`.bd-search-container ${selector}`),
);

const show = ({ raw_url: address, meta, excerpt }) => {
  const item = document.createElement("li");
  // Pagefind escapes the excerpt, and then marks the matches.
  item.innerHTML = `<a></a> <small></small><p>${excerpt}</p>`;
  Object.assign(item.firstChild, { href: address.replace(/^\//, ""), textContent: meta.title });
  if (meta.chapter !== meta.title) item.querySelector("small").textContent = meta.chapter;
  return item;
};

const search = async () => {
  const query = field.value;
  try {
    const pagefind = await import(`${folder}pagefind.js`);
    const { results } = await pagefind.search(query);
    const found = await Promise.all(results.slice(0, 20).map((result) => result.data()));
    if (query !== field.value) return;
    list.replaceChildren(...found.map(show));
    status.textContent = query && !found.length ? "Nothing found." : "";
  } catch {
    status.textContent = "The index could not be loaded. Search needs the site to be served.";
  }
};

field.value = new URLSearchParams(location.search).get("q") ?? "";
field.addEventListener("input", search);
field.focus();
search();
