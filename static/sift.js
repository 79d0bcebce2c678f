// Narrows a table to the rows that hold every word typed. A row with a number in it stays.
{
  const box = document.querySelector("[data-sifts]");
  const fold = (text) => text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  const rows = [...(document.getElementById(box?.dataset.sifts)?.rows ?? [])];

  // "orcs" and "wolves" find Orc and Wolf.
  const words = () => fold(box.value).split(/\s+/).map((word) => word.replace(/(?<=...)(ves|ies|es|en|s)$/, ""));
  const matches = (row) => words().every((word) => fold(row.dataset.text).includes(word));

  box?.addEventListener("input", () => {
    for (const row of rows) row.hidden = !matches(row) && !row.querySelector("input")?.value;
    document.getElementById("none-found").hidden = rows.some(matches);
  });

  box?.addEventListener("keydown", (event) => {
    if (!["Tab", "Enter"].includes(event.key) || event.shiftKey || !box.value) return;
    // The shortest name is the likeliest: Goblin, and not Hobgoblin.
    const length = (row) => row.querySelector("th").textContent.length;
    const count = rows.filter(matches).sort((a, b) => length(a) - length(b))[0]?.querySelector("input");
    if (!count) return;
    event.preventDefault();
    count.focus();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || !box || event.target === box) return;
    event.preventDefault();
    box.select();
  });
}
