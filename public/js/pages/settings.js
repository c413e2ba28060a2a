// Rebinding a key by pressing it. The list's own type-ahead would go by letter, not by place.
for (const select of document.querySelectorAll("select[data-binding]")) {
  select.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !select.querySelector(`[value="${event.code}"]`)) return;
    event.preventDefault();
    select.value = event.code;
  });
}
