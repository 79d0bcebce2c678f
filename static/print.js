document.querySelector("[data-print]")?.addEventListener("click", () => print());

// Django takes 4,000 fields a form, and the largest fight has 9,000: send the rows as one.
document.querySelector("[data-pack]")?.addEventListener("formdata", ({ formData }) => {
  const rows = [...formData].filter(([name]) => /-\d+$/.test(name));
  for (const [name] of rows) formData.delete(name);
  formData.set("packed", new URLSearchParams(rows.filter(([, value]) => value)));
});
