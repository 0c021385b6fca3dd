// Loads a television's page afresh: every few seconds in a browser too old to run live.js, and in any browser once the
// centre's name, logo or colours have changed, or Scoresheet has been upgraded. It uses only the JavaScript of 2009.
(function () {
  var script = document.getElementById("refresh");
  var wait = script.getAttribute("data-seconds") * 1000;

  // A browser that finds no server shows an error page and stays on it, so first ask whether the server is there.
  function refreshIfServerAnswers() {
    var request = new XMLHttpRequest();
    request.open("GET", "/healthz?" + new Date().getTime());
    request.timeout = wait;
    request.onreadystatechange = function () {
      if (request.readyState !== 4) return;
      if (request.status === 200) location.replace(script.getAttribute("data-address"));
      else document.getElementById("stale").hidden = false;
    };
    request.send();
  }

  function refreshIfCentreHasChanged() {
    var request = new XMLHttpRequest();
    request.open("GET", "/centre/version");
    request.onload = function () {
      if (request.status === 200 && request.responseText !== script.getAttribute("data-centre")) location.reload();
    };
    request.send();
  }

  setInterval(refreshIfCentreHasChanged, 30000);
  setInterval(function () {
    var isLive = document.querySelector("[data-live]"); // only live.js sets it
    if (!isLive) refreshIfServerAnswers();
  }, wait);
})();
