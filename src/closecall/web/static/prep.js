// Offers a person who has just been typed into a prepared scene wherever a name is wanted.

const names = document.getElementById("names");
const known = [...names.options].map((option) => option.value);

document.addEventListener("change", () => {
  const typed = [...document.querySelectorAll(".person > .row:first-child .wide input")];
  const all = new Set([...typed.map((input) => input.value.trim()), ...known]);
  names.replaceChildren(...[...all].filter(Boolean).map((name) => new Option("", name)));
});
