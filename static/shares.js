// Shows what an even share comes to. The server works it out again.
{
  const form = document.getElementById("aftermath");
  const number = (name) => parseInt(form.elements[name].value.replace(/[, ]/g, "")) || 0;

  function show() {
    const rows = [...form.querySelectorAll("tbody tr")].filter((row) => row.querySelector("[name$=-gold]"));
    const living = rows.filter((row) => "diedSince" in row.dataset || !row.querySelector("[name$=-dead]").checked);
    const totals = { gold: number("gold"), experience: number("gold") + number("experience") };
    for (const row of rows) {
      for (const [award, total] of Object.entries(totals)) {
        row.querySelector(`[name$=-${award}]`).placeholder = living.includes(row) ? Math.floor(total / living.length) : 0;
      }
    }
  }

  form.addEventListener("input", show);
  show();
}
