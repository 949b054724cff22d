// The line that gives news of the game, or says that the table cannot be reached.

import { LOCAL_NAME } from "./constants.js";
import { element, fill, setText } from "./dom.js";

// A router may give the table a new address, but its .local name stays the same.
function suggestion() {
  if (!LOCAL_NAME || location.hostname === LOCAL_NAME) return ["."];
  const address = new URL(location.href);
  address.hostname = LOCAL_NAME;
  const link = element("a", "", address.host);
  link.href = address.href;
  return [", or try ", link];
}

export class Notice {
  constructor(root) {
    this.root = root;
    this.news = "";
    this.health = null;
  }

  // News is shown only while the connection is good.
  showNews(news) {
    this.news = news;
    if (this.health === "good") setText(this.root, news);
  }

  // `health` is "good", "waiting" or "unreachable".
  showHealth(health) {
    if (health === this.health) return;
    this.health = health;
    if (health === "unreachable") fill(this.root, ["Cannot reach the table. Check the Wi-Fi", ...suggestion()]);
    else setText(this.root, health === "good" ? this.news : "Reaching the table…");
  }
}
