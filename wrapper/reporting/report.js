document.addEventListener("click", async (event) => {
  const button = event.target.closest(".offer button");
  if (!button) return;
  const rule = button.closest(".offer").querySelector("pre");
  // Where the browser withholds the clipboard, the rule is left selected.
  getSelection().selectAllChildren(rule);
  try {
    await navigator.clipboard.writeText(`${rule.textContent}\n`);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
});
