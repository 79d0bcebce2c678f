document.querySelector("[data-print]")?.addEventListener("click", () => print());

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
