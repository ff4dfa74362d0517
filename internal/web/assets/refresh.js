// Waits for a refresh from GitHub to end, and shows its outcome without touching what is being typed.
async function awaitRefresh() {
  // While the refresh runs the answer is 202. After that it leads to the account page.
  const reply = await fetch("/account/refresh").catch(() => null);
  if (reply?.status !== 200) {
    setTimeout(awaitRefresh, reply?.status === 202 ? 1500 : 10000);
    return;
  }
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const status = page.querySelector("#refresh-status");
  if (status?.dataset.state === "running") {
    setTimeout(awaitRefresh, 1500);
    return;
  }
  for (const part of ["#refresh-status", "#refresh-date", "#preview pre code"]) {
    const fresh = page.querySelector(part);
    if (fresh) {
      document.querySelector(part)?.replaceChildren(...fresh.childNodes);
    }
  }
}

setTimeout(awaitRefresh, 500);
