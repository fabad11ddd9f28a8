// Runs before the page is drawn, and even where modules cannot: from disk, or after a lost download.

try {
  document.documentElement.dataset.theme = localStorage.getItem("rushlight-theme") ?? "";
} catch {
  // Storage is blocked, so the system's theme stands.
}

{
  /** @param {string} words */
  const giveUp = (words) => {
    const show = () => {
      document.getElementById("progress")?.setAttribute("hidden", "");
      document.getElementById("loading-words")?.replaceChildren(words);
    };
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", show);
    else show();
  };

  if (location.protocol === "file:") {
    giveUp(
      "A browser cannot run this game from a file on disk: it needs a web server. " +
        "Upload the folder to a web host, or preview it with “rushlight publish --serve”. " +
        "Or run “python -m http.server” in this folder, and open the address that it prints.",
    );
  } else {
    addEventListener(
      "error",
      ({ target }) => {
        if (target instanceof HTMLScriptElement) {
          giveUp("Part of the game failed to download. Check your connection, and reload.");
        }
      },
      true,
    );
  }
}
