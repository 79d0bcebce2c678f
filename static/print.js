document.querySelector("[data-print]")?.addEventListener("click", () => print());

// Firefox will leave a table's headings alone at the foot of a page. So each table gets an
// unbreakable strut before it, as tall as its headings and first row, that takes up no room.
addEventListener("beforeprint", () => {
  const paper = document.querySelector(".paper");
  const tables = [...document.querySelectorAll(".paper > table:has(thead + tbody)")];
  if (!tables.length || paper.querySelector(".strut")) return;
  const struts = tables.map((table) => {
    const strut = Object.assign(document.createElement("div"), { className: "strut" });
    table.before(strut);
    return strut;
  });
  // Which way the paper will lie is not known yet, so measure for both.
  for (const way of ["upright", "landscape"]) {
    paper.dataset.measuring = way;
    const heights = tables.map((table, index) => {
      const [body] = table.tBodies;
      const first = table.matches(".figures") ? body : body.rows[0];
      return first.getBoundingClientRect().bottom - struts[index].getBoundingClientRect().top;
    });
    struts.forEach((strut, index) => strut.style.setProperty(`--${way}`, `${heights[index]}px`));
  }
  delete paper.dataset.measuring;
});

// Django takes 4,000 fields a form, and the largest fight has 9,000: send the rows as one.
document.querySelector("[data-pack]")?.addEventListener("formdata", ({ formData }) => {
  const rows = [...formData].filter(([name]) => /-\d+$/.test(name));
  for (const [name] of rows) formData.delete(name);
  formData.set("packed", new URLSearchParams(rows.filter(([, value]) => value)));
});

// The preview puts Save where Preview was, so a double click or a held Enter would skip it.
const save = document.querySelector("[data-save]");
save?.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
save?.addEventListener("keydown", (event) => event.repeat && event.preventDefault());

// Whatever is changed after a preview is previewed again.
save?.form.addEventListener("input", () => {
  save.textContent = "Preview";
  save.form.elements.previewed.value = "";
});
