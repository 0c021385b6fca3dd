// The checklist's button leads here with #print, which opens the print dialog once: not again on Reload or Back.
if (location.hash === "#print") {
  history.replaceState(null, "", location.pathname);
  addEventListener("load", () => print());
}
