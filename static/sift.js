// Narrows a table to the rows that hold every word typed. A row with a number in it stays.
{
  const box = document.querySelector("[data-sifts]");
  const fold = (text) => text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  const rows = [...(document.getElementById(box?.dataset.sifts)?.rows ?? [])];
  const people = [...document.querySelectorAll(".checkbox[data-text]")];
  const typed = () => box.value.match(/^\s*(?:(\d[\dd+-]*)(?:\s+|$))?(.*)/i).slice(1); // how many, and of what

  // "orcs" and "wolves" find Orc and Wolf.
  const words = () => fold(typed()[1]).split(/\s+/).map((word) => word.replace(/(?<=..)(ves|ies|es|en|s)$/, ""));
  const matches = (row) => words().every((word) => fold(row.dataset.text).includes(word));
  const countIn = (row) => row?.querySelector("input");

  function sift(shows = matches) {
    for (const row of rows) row.hidden = !shows(row) && !countIn(row)?.value;
    document.getElementById("none-found").hidden = [...rows, ...people].some(matches);
  }

  box?.addEventListener("input", () => sift());

  // A large bestiary has more boxes than the server takes in one form.
  box?.form.addEventListener("formdata", ({ formData }) => {
    for (const count of rows.map(countIn)) if (count?.value === "") formData.delete(count.name);
  });

  box?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !box.value.trim() || !countIn(rows[0])) return;
    event.preventDefault();
    // The shortest name is the likeliest: Goblin, and not Hobgoblin.
    const length = (row) => row.querySelector("label").textContent.length;
    const [best] = [...rows, ...people].filter(matches).sort((a, b) => length(a) - length(b));
    if (!best || !typed()[1]) return;
    if (people.includes(best)) countIn(best).checked = true;
    else countIn(best).value = typed()[0] ?? best.dataset.usual;
    box.value = "";
    sift(() => false);
  });
}
