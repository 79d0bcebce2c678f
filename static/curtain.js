// Blanks the referee's screen. While it is down, no key reaches the fight.

const curtain = document.getElementById("curtain");

document.getElementById("blank").addEventListener("click", () => curtain.showModal());
curtain.addEventListener("click", () => curtain.close());

addEventListener(
  "keydown",
  (event) => {
    if (!curtain.open || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat && ["b", "B", "Escape"].includes(event.key)) curtain.close();
  },
  true,
);
