// Adds a copy button to each block of code. Browsers offer the clipboard only on HTTPS and loopback.
for (const block of navigator.clipboard ? document.querySelectorAll("pre") : []) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "button small copy";
  button.textContent = "Copy";
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    button.textContent = await navigator.clipboard.writeText(block.textContent).then(() => "Copied", () => "Not copied");
  });
  for (const leaving of ["blur", "pointerleave"]) {
    button.addEventListener(leaving, () => (button.textContent = "Copy"));
  }

  const frame = document.createElement("div");
  frame.className = "copyable";
  block.replaceWith(frame);
  frame.append(block, button);
}

// Closes the user menu on Escape, and when the visitor turns to something else.
for (const menu of document.querySelectorAll(".menu")) {
  for (const turning of ["pointerdown", "focusin"]) {
    document.addEventListener(turning, (event) => (menu.open &&= menu.contains(event.target)));
  }
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && menu.open) {
      menu.open = false;
      menu.querySelector("summary").focus();
    }
  });
}

// A page that the browser kept whole for Back still has what was typed for the next search.
addEventListener("pageshow", (event) => {
  if (event.persisted) document.querySelector('form[role="search"]')?.reset();
});
