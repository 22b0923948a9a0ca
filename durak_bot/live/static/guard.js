// A WebView that cannot run the page gets one line, and a way to the chat. This is no module, and
// uses nothing new, so that it runs where the rest does not.

addEventListener("load", () => {
  if (document.documentElement.dataset.started) return;
  const catalogues = JSON.parse(String(find("#words").textContent));
  const tag = /language_code\W+(\w\w)/.exec(decodeURIComponent(decodeURIComponent(location.hash)));
  const words = catalogues[tag ? tag[1] : "en"] || catalogues.en;
  find("#unfit p").textContent = words["live-unfit"];
  find("#unfit button").textContent = words["live-to-chat"];
  find("#unfit").hidden = false;
  find("#unfit button").onclick = () => {
    const native = Reflect.get(window, "TelegramWebviewProxy");
    if (native) native.postEvent("web_app_close", "{}");
    else parent.postMessage(JSON.stringify({ eventType: "web_app_close" }), "*");
  };

  /** @param {string} selector */
  function find(selector) {
    return /** @type {HTMLElement} */ (document.querySelector(selector));
  }
});
