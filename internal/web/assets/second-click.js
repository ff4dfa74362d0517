// Ignores the second click of a double click, which would send a form again or, on a quick server, hit
// whatever the next page has in that place. It runs before the page is drawn, so that it misses none.
{
  const milliseconds = 800, pixels = 12;
  const consequential = 'form[method="post"] button, a[href^="/account"], a[href*="/sign-in"]';

  addEventListener("click", (event) => {
    if (event.detail === 0) return; // from the keyboard
    const click = { x: event.screenX, y: event.screenY, at: Date.now() };
    const first = JSON.parse(sessionStorage.getItem("click"));
    if (first && click.at - first.at < milliseconds && Math.hypot(click.x - first.x, click.y - first.y) < pixels) {
      event.preventDefault();
    } else if (event.target.closest(consequential)) {
      sessionStorage.setItem("click", JSON.stringify(click));
    }
  }, { capture: true });
}
